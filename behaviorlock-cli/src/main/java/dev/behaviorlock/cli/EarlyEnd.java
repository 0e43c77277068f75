package dev.behaviorlock.cli;

import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Lets a long review end with a report of what was done: at {@code --budget}, or when the process is told to end. */
final class EarlyEnd {
    @Option(
            names = "--budget",
            paramLabel = "DURATION",
            description = "After this time, such as 20m, report what was done and exit with 2.")
    @Nullable
    Duration budget;

    BehaviorLock applyTo(BehaviorLock lock, Policy policy, Console console) {
        return lock.withPolicy(
                        budget == null
                                ? policy
                                : policy.toBuilder().budget(budget).build())
                .withStopSignal(console.termination().heed());
    }
}
