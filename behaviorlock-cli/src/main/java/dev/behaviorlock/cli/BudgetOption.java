package dev.behaviorlock.cli;

import dev.behaviorlock.engine.Policy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The time that a command may take. */
final class BudgetOption {
    @Option(names = "--budget", paramLabel = "DURATION")
    @Nullable
    Duration budget;

    Policy applyTo(Policy policy) {
        return budget == null ? policy : policy.toBuilder().budget(budget).build();
    }
}
