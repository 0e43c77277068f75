package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** A command that observes all of a project's dependencies. */
abstract class ProjectVerb extends Verb {
    @Mixin
    ProjectChoice project = new ProjectChoice();

    @Mixin
    LockfileRun options = new LockfileRun();

    /** @param threshold the level from which the exit code is 1, unless {@code --fail-on} gives another */
    int run(Console console, ReviewLevel threshold, BiFunction<BehaviorLock, Path, Report> command) {
        Path file = project.policyFile();
        Policy policy =
                project.policy(options.run).toBuilder().threshold(threshold).build();
        List<@Nullable Path> inputs =
                Arrays.asList(project.path, file, file.resolveSibling("behaviorlock.lock"), options.run.policy.file);
        return options.deliver(
                console,
                policy,
                inputs,
                lock -> command.apply(options.endingEarly(lock, policy, console), project.path));
    }
}
