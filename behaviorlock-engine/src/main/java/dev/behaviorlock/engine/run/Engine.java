package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.engine.BlockedException;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.cache.ObservationCache;
import dev.behaviorlock.engine.decoy.Decoys;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.trace.TraceNormalizer;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The only way to a backend. Policy, static inspection and the backend's probe are all checked here. */
public final class Engine implements Sandbox {
    /** Added to a workload's version. It grows with every change to the sandbox's layout, environment, decoys or helpers that a package could notice. */
    private static final int OBSERVATION_VERSION = 3;

    private final Policy policy;
    private final Backends backends;
    private final Semaphore freeSandboxes;
    private final Deadline deadline;

    /** Uses the backends that {@link java.util.ServiceLoader} finds. */
    public Engine(Policy policy) {
        this(policy, null, Integer.MAX_VALUE);
    }

    /** Uses the given backends, or for null the installed ones. A run beyond the maximum waits for its turn. */
    public Engine(Policy policy, @Nullable List<IsolatedRunner> runners, int maxSandboxes) {
        this(
                policy,
                new Backends(policy, runners == null ? Backends::installed : () -> runners),
                new Semaphore(maxSandboxes, true),
                Deadline.never());
        if (maxSandboxes < 1) {
            throw new IllegalArgumentException("at least one sandbox must be allowed, not " + maxSandboxes);
        }
    }

    private Engine(Policy policy, Backends backends, Semaphore freeSandboxes, Deadline deadline) {
        this.deadline = deadline;
        this.policy = policy;
        this.backends = backends;
        this.freeSandboxes = freeSandboxes;
        if (!policy.decoys().isEmpty()) {
            // Decoys that are in each other's way are refused now, and not by the first run.
            var unused = new Decoys(Workload.HOME, Workload.WORK, policy.decoys());
        }
    }

    /** Returns an engine for another policy, whose runs count against this one's maximum. */
    public Engine under(Policy other) {
        return new Engine(other, backends.under(other), freeSandboxes, deadline);
    }

    /**
     * Returns an engine whose runs end at a deadline. An observation under way then gives an incomplete profile of what was
     * seen, and anything else throws {@link Deadline#failure}.
     */
    public Engine until(Deadline end) {
        return new Engine(policy, backends, freeSandboxes, end);
    }

    public Deadline deadline() {
        return deadline;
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
        return deadline.interrupting(backends::select).toolchain();
    }

    @Override
    public Toolchain expectedToolchain() {
        return backends.expectedToolchain();
    }

    /**
     * Throws {@link BlockedException} unless the policy lets a tree run. {@link #observe} checks this itself; it is
     * here for what a lockfile declares of a package that is not observed.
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
        // Scripts are declared behaviors of the lifecycle phase only, and the import phase runs them too.
        Capture capture = declared.toBuilder()
                .phase(PhaseDefinition.LIFECYCLE.phase())
                .provenance(Provenance.STATIC)
                .build();
        return new TraceNormalizer()
                .normalize(Evidence.builder().capture(capture).build());
    }

    /**
     * Observes a workload that passes the gate, or verifies and reuses an earlier observation of it.
     *
     * @param baseline the tree against which blocked rules judge it; null when everything is new
     * @param progress hears an event about it, whose message is not yet escaped
     */
    public Observed observe(
            Workload workload, @Nullable Capture baseline, ObservationCache cache, ProgressListener progress) {
        Capture declared = workload.declared();
        admit(declared, baseline);
        Capture placed = declared.toBuilder()
                .observationVersion(OBSERVATION_VERSION + workload.version())
                .home(Workload.HOME)
                .work(Workload.WORK)
                .build();
        return new AdmittedWorkload(
                        this, policy.driver().map(workload::withDriver).orElse(workload), placed, cache, progress)
                .observe();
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
        IsolatedRunner runner = backends.select().runner();
        AtomicBoolean hasTurn = new AtomicBoolean();
        Future<?> watch = deadline.whenReached(request.capabilities()::revoke);
        try {
            deadline.interrupting(() -> {
                freeSandboxes.acquire();
                return hasTurn.getAndSet(true);
            });
            RunResult result = runner.run(request);
            boolean showsNothing =
                    request.traceSink().isEmpty() || result.steps().isEmpty();
            if (result.outcome() == RunOutcome.CANCELLED
                    && showsNothing
                    && deadline.cause().isPresent()) {
                throw Deadline.failure(deadline.cause().get());
            }
            return result;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException("interrupted; the sandbox was stopped", e);
        } finally {
            watch.cancel(false);
            if (hasTurn.get()) {
                freeSandboxes.release();
            }
        }
    }
}
