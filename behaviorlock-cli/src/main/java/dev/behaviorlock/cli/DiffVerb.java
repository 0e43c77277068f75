package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

final class DiffVerb extends Verb {
    @Parameters(index = "0", arity = "0..1", paramLabel = "OLD")
    @Nullable
    String older;

    @Parameters(index = "1", arity = "0..1", paramLabel = "NEW")
    @Nullable
    String newer;

    @Option(names = "--published", paramLabel = "DIR")
    @Nullable
    String published;

    @Option(names = "--keep", paramLabel = "DIR")
    @Nullable
    Path keep;

    @Mixin
    BudgetOption budget = new BudgetOption();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Mixin
    PackageRunOptions run = new PackageRunOptions();

    @Override
    int run(Console console) {
        List<PackageRef> refs = Stream.of(older, newer, published)
                .filter(Objects::nonNull)
                .map(PackageRef::parse)
                .toList();
        if (published != null ? older != null : newer == null) {
            throw new BehaviorLockException(
                    "diff takes OLD and NEW, or --published DIR alone. See 'behaviorlock diff --help'.");
        }
        Policy policy = budget.applyTo(run.policy());
        report.check(run.inputs(refs));
        try (BehaviorLock lock = run.builder(console, policy, refs).build()) {
            Report result = published != null
                    ? lock.diffPublished(refs.get(0), keep)
                    : lock.diff(refs.get(0), refs.get(1), keep);
            return report.deliver(console, result, policy, ReportFormat.TEXT);
        }
    }
}
