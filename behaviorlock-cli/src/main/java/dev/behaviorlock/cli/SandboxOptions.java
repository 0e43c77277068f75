package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.engine.Policy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose and bound a sandbox. */
final class SandboxOptions {
    @Option(names = "--backend", paramLabel = "ID", description = "Use this backend and no other: bwrap or docker.")
    @Nullable
    String backend;

    @Option(names = "--runner", paramLabel = "IMAGE", description = "Run in this Docker image.")
    @Nullable
    String runner;

    @Option(names = "--timeout", paramLabel = "TIME", description = "The wall time of one run, such as 90s or 5m.")
    @Nullable
    Duration timeout;

    Policy applyTo(Policy policy) {
        if (runner != null && "bwrap".equals(backend)) {
            throw new BehaviorLockException(
                    "--runner names a Docker image, and bwrap uses none. Leave out one of --runner and --backend.");
        }
        Policy.Builder changed = policy.toBuilder();
        if (backend != null) {
            changed.backend(backend)
                    .runnerImage(
                            policy.backend().orElse("docker").equals(backend)
                                    ? policy.runnerImage().orElse(null)
                                    : null);
        }
        if (runner != null) {
            changed.runnerImage(runner).backend(backend);
        }
        if (timeout != null) {
            changed.limits(policy.limits().toBuilder().wallTime(timeout).build());
        }
        return changed.build();
    }
}
