package dev.behaviorlock.isolation.tck;

import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives each test its {@link Bench}, and probes once for a test class. */
final class BenchResolver implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Bench.class;
    }

    @Override
    public Bench resolveParameter(ParameterContext parameter, ExtensionContext context) {
        IsolatedRunnerContract contract = (IsolatedRunnerContract) context.getRequiredTestInstance();
        Bench bench = context.getRoot()
                .getStore(ExtensionContext.Namespace.create(BenchResolver.class))
                .getOrComputeIfAbsent(contract.getClass(), key -> new Bench(contract), Bench.class);
        bench.requireUsable();
        return bench;
    }
}
