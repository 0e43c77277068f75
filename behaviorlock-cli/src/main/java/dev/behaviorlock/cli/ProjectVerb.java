package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.BiFunction;
import picocli.CommandLine.Mixin;

/** A command that observes all of a project's dependencies. */
abstract class ProjectVerb extends Verb {
    @Mixin
    ProjectChoice project = new ProjectChoice();

    @Mixin
    EarlyEnd end = new EarlyEnd();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Mixin
    RunOptions run = new RunOptions();

    /** @param threshold the level from which the exit code is 1, unless {@code --fail-on} gives another */
    int run(Console console, ReviewLevel threshold, BiFunction<BehaviorLock, Path, Report> command) {
        Path file = project.policyFile();
        Policy policy = project.policy(run).toBuilder().threshold(threshold).build();
        report.check(Arrays.asList(project.path, file, file.resolveSibling("behaviorlock.lock"), run.policy.file));
        try (BehaviorLock lock = run.builder(console, policy).build()) {
            return report.deliver(
                    console,
                    command.apply(end.applyTo(lock, policy, console), project.path),
                    policy,
                    ReportFormat.TEXT);
        }
    }
}
