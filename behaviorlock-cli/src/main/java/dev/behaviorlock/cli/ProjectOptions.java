package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that observe all of a project's dependencies. */
final class ProjectOptions {
    @Option(
            names = "--lockfile",
            paramLabel = "PATH",
            description = "The project's lockfile, or its directory; by default the current one.")
    Path project = Path.of(".");

    @Mixin
    ReportOptions report = new ReportOptions();

    @Mixin
    RunOptions run = new RunOptions();

    /** @param threshold the level from which the exit code is 1, unless {@code --fail-on} gives another */
    int run(Console console, ReviewLevel threshold, BiFunction<BehaviorLock, Path, Report> command) {
        run.refuseDate();
        String name = "behaviorlock.policy.json";
        Path file = Files.isDirectory(project) ? project.resolve(name) : project.resolveSibling(name);
        Policy policy = run.policy(() -> Optional.of(file).filter(Files::exists).map(Policy::read)).toBuilder()
                .threshold(threshold)
                .build();
        report.check(Arrays.asList(project, file, file.resolveSibling("behaviorlock.lock"), run.policy.file));
        try (BehaviorLock lock = run.builder(console, policy).build()) {
            return report.deliver(console, command.apply(lock, project), policy, ReportFormat.TEXT);
        }
    }
}
