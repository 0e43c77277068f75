package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.engine.Policy;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose and bound a sandbox. */
final class SandboxOptions {
    @Option(names = "--backend", paramLabel = "ID")
    @Nullable
    String backend;

    @Option(names = "--backend-option", paramLabel = "NAME=VALUE")
    Map<String, String> backendOptions = new LinkedHashMap<>();

    @Option(names = "--runner", paramLabel = "IMAGE")
    @Nullable
    String runner;

    @Option(names = "--timeout", paramLabel = "TIME")
    @Nullable
    Duration timeout;

    Policy applyTo(Policy policy) {
        if (runner != null && "bwrap".equals(backend)) {
            throw new BehaviorLockException(
                    "--runner names a Docker image, and bwrap uses none. Leave out one of --runner and --backend.");
        }
        String inPolicy = policy.backend().orElse(policy.runnerImage().isPresent() ? "docker" : null);
        // An image alone chooses Docker, but never takes a run out of a virtual machine.
        String chosen = backend != null ? backend : runner == null || "vm".equals(inPolicy) ? inPolicy : "docker";
        if (chosen == null && !backendOptions.isEmpty()) {
            throw new BehaviorLockException("--backend-option is for one backend. Name it with --backend.");
        }
        // The policy's image and options are for its own backend.
        boolean same = Objects.equals(chosen, inPolicy);
        Map<String, String> options = new HashMap<>(same ? policy.backendOptions() : Map.of());
        options.putAll(backendOptions);
        Policy.Builder changed = policy.toBuilder()
                .backend(chosen)
                .runnerImage(
                        runner != null || !same ? runner : policy.runnerImage().orElse(null))
                .backendOptions(options);
        if (timeout != null) {
            changed.limits(policy.limits().toBuilder().wallTime(timeout).build());
        }
        return changed.build();
    }
}
