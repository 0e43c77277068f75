package dev.behaviorlock.cli;

import dev.behaviorlock.engine.Driver;
import dev.behaviorlock.engine.Policy;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The user's own script, for the commands that observe packages one by one. */
final class DriverOption {
    @Option(
            names = "--driver",
            paramLabel = "FILE",
            description = "Run this Node script against each version, alone or after the phases that options name.")
    @Nullable
    Path file;

    /** Returns the run's policy, with the driver if there is one. */
    Policy policy(RunOptions run) {
        Policy policy = run.policy();
        if (file == null) {
            return policy;
        }
        return policy.toBuilder()
                .phases(run.phase != null || run.deep ? policy.phases() : List.of())
                .driver(Driver.read(file))
                .build();
    }
}
