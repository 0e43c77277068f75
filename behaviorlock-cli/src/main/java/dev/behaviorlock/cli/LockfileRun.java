package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** The options and the course of every command that observes what a lockfile pins. */
final class LockfileRun {
    @Mixin
    BudgetOption budget = new BudgetOption();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Mixin
    RunOptions run = new RunOptions();

    /** Runs the command, writes its report over none of the inputs, and returns the exit code. */
    int deliver(Console console, Policy policy, List<@Nullable Path> inputs, Function<BehaviorLock, Report> command) {
        report.check(inputs);
        try (BehaviorLock lock = run.builder(console, policy).build()) {
            return report.deliver(console, command.apply(lock), policy, ReportFormat.TEXT);
        }
    }

    /** Lets a long review end with a report of what was done: at {@code --budget}, or when the process is told to end. */
    BehaviorLock endingEarly(BehaviorLock lock, Policy policy, Console console) {
        return lock.withPolicy(budget.applyTo(policy))
                .withStopSignal(console.termination().heed());
    }
}
