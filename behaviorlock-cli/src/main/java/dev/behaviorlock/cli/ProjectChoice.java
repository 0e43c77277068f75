package dev.behaviorlock.cli;

import dev.behaviorlock.engine.Policy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The {@code --lockfile} option of the commands that work on one project on disk. */
final class ProjectChoice {
    @Option(names = "--lockfile", paramLabel = "PATH")
    Path path = Path.of(".");

    Path policyFile() {
        String name = "behaviorlock.policy.json";
        return Files.isDirectory(path) ? path.resolve(name) : path.resolveSibling(name);
    }

    /** Returns the project's policy with the options applied. */
    Policy policy(RunOptions run) {
        run.refuseDate();
        return run.policy(() -> Optional.of(policyFile()).filter(Files::exists).map(Policy::read));
    }
}
