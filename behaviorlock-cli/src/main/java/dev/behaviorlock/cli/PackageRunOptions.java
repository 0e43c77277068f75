package dev.behaviorlock.cli;

import dev.behaviorlock.engine.Driver;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.PackageRef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that observe packages one by one, which can also run the user's own script. */
final class PackageRunOptions extends RunOptions {
    @Option(names = "--driver", paramLabel = "FILE")
    @Nullable
    Path driver;

    /** Returns the run's policy, with the driver if there is one. */
    @Override
    Policy policy() {
        Policy chosen = super.policy();
        if (driver == null) {
            return chosen;
        }
        return chosen.toBuilder()
                .phases(phase != null || deep ? chosen.phases() : List.of())
                .driver(Driver.read(driver))
                .build();
    }

    /** Returns the files that a result must not replace. */
    List<@Nullable Path> inputs(List<PackageRef> analyzed) {
        List<@Nullable Path> inputs = new ArrayList<>(Arrays.asList(policy.file, driver));
        analyzed.forEach(ref -> ref.path().ifPresent(inputs::add));
        return inputs;
    }
}
