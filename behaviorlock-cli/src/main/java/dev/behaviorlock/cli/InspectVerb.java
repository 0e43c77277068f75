package dev.behaviorlock.cli;

import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

final class InspectVerb extends Verb {
    private static final Pattern BARE_NAME =
            Pattern.compile("(?!.*\\.(?:tgz|tar|tar\\.gz)$)(?:@[\\w.-]+/)?\\w[\\w.-]*");

    @Parameters(paramLabel = "PACKAGE")
    String name = "";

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
        boolean latest = BARE_NAME.matcher(name).matches() && !Files.isDirectory(Path.of(name));
        List<PackageRef> given = latest ? List.of() : List.of(PackageRef.parse(name));
        Policy policy = budget.applyTo(run.policy());
        report.check(run.inputs(given));
        try (BehaviorLock lock = run.builder(console, policy, given).build()) {
            PackageRef ref = latest ? lock.latest(name) : given.get(0);
            return report.deliver(console, lock.inspect(ref, keep), policy, ReportFormat.TEXT);
        }
    }
}
