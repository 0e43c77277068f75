package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.engine.BlockedException;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.evidence.files.AtomicFile;
import dev.behaviorlock.evidence.files.FileException;
import dev.behaviorlock.trace.TraceNormalizer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The only way to a backend. Policy, static inspection and the backend's probe are all checked here. */
public final class Engine implements Sandbox {
    /** Grows with every change to the sandbox's layout, environment, decoys or helpers that a package could notice. */
    private static final int OBSERVATION_VERSION = 1;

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

    /**
     * Throws {@link BlockedException} unless the policy lets a tree run. {@link #observe} checks this itself; it is
     * here for results that come from a cache.
     *
     * @param baseline the tree that it replaces, against which blocked rules judge it; null when everything is new
     */
    public void admit(Capture declared, @Nullable Capture baseline) {
        if (policy.mode() == Mode.ISOLATED) {
            new StaticGate(policy).check(declared, baseline);
        }
    }

    /** Returns the profile of what a capture's manifests declare. Nothing is run or stored. */
    public static Profile inspect(Capture declared) {
        return StaticGate.inspect(declared);
    }

    /** Returns the facts of a capture that are fixed before it runs. Equal ones make an observation reusable. */
    public Capture plan(Workload workload, Toolchain toolchain) {
        return placed(workload)
                .provenance(Provenance.ISOLATED)
                .network(policy.sinkhole() ? "sinkhole" : "none")
                .toolchain(toolchain)
                .limits(workload.limits(policy.limits()))
                .build();
    }

    private static Capture.Builder placed(Workload workload) {
        return workload.declared().toBuilder()
                .observationVersion(OBSERVATION_VERSION)
                .home(Workload.HOME)
                .work(Workload.WORK);
    }

    /** Runs a workload as the policy says, and stores its profile with the evidence beside it. */
    public Observed observe(Workload workload, @Nullable Capture baseline, Path profileFile) {
        admit(workload.declared(), baseline);
        if (policy.mode() == Mode.STATIC) {
            return withoutRun(placed(workload).provenance(Provenance.STATIC).build(), profileFile);
        }
        Toolchain toolchain = toolchain();
        Capture planned = plan(workload, toolchain);
        List<PlannedStep> steps = workload.steps(toolchain);
        if (steps.isEmpty()) {
            return withoutRun(planned, profileFile);
        }
        NodeVersion.requireSupported(toolchain);
        try (AtomicFile trace = AtomicFile.begin(profileFile.resolveSibling("trace"))) {
            TracedRun.Outcome outcome;
            try (OutputStream sink = new BufferedOutputStream(Files.newOutputStream(trace.temporary()))) {
                outcome = new TracedRun(this, workload, planned, steps)
                        .run(policy.sinkhole(), sink, Artifact.of(trace.temporary()));
            } catch (IOException e) {
                throw FileException.of("write the trace for", profileFile, e);
            }
            return new Observed(store().write(outcome.evidence(), profileFile), outcome.result());
        }
    }

    private static Observed withoutRun(Capture capture, Path profileFile) {
        return new Observed(store().write(Evidence.builder().capture(capture).build(), profileFile), null);
    }

    /** Returns the store that verifies profiles with our normalizer. */
    public static ProfileStore store() {
        return new ProfileStore(new TraceNormalizer());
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
