package dev.behaviorlock.isolation.tck;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives each test its {@link ProbedBackend}, and probes once for a test class. */
final class BackendResolver implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == ProbedBackend.class;
    }

    @Override
    public ProbedBackend resolveParameter(ParameterContext parameter, ExtensionContext context) {
        IsolatedRunnerContract contract = (IsolatedRunnerContract) context.getRequiredTestInstance();
        ProbedBackend backend = context.getRoot()
                .getStore(ExtensionContext.Namespace.create(BackendResolver.class))
                .getOrComputeIfAbsent(contract.getClass(), key -> new ProbedBackend(contract), ProbedBackend.class);
        Availability probed = backend.availability;
        Prerequisites.require(probed.isUsable(), probed.cause() + " " + probed.remedy());
        return backend;
    }
}
