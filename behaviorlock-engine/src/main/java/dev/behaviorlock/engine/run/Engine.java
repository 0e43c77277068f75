package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.engine.BlockedException;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import java.util.List;
import java.util.function.Supplier;

/** The only way to a backend. Policy, static inspection and the backend's probe are all checked here. */
public final class Engine implements Sandbox {
    private final Policy policy;
    private final Backends backends;

    /** Uses the backends that {@link java.util.ServiceLoader} finds. */
    public Engine(Policy policy) {
        this(policy, Backends::installed);
    }

    /** Uses the given backends. */
    public Engine(Policy policy, Supplier<List<IsolatedRunner>> runners) {
        this.policy = policy;
        this.backends = new Backends(policy, runners);
    }

    public Policy policy() {
        return policy;
    }

    /** Probes every backend that the policy allows, in the order of selection. */
    public List<Availability> probeAll() {
        return backends.probeAll();
    }

    @Override
    public Toolchain toolchain() {
        return backends.select().toolchain();
    }

    @Override
    public Toolchain expectedToolchain() {
        return backends.expectedToolchain();
    }

    @Override
    public RunResult run(RunRequest request) {
        if (policy.mode() == Mode.STATIC) {
            throw new BlockedException("the policy's mode is static, so nothing may run. Use the mode isolated.");
        }
        try {
            return backends.select().runner().run(request);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException("interrupted; the sandbox was stopped", e);
        }
    }
}
