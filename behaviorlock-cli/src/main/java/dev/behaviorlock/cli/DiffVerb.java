package dev.behaviorlock.cli;

import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Observe two versions and report what the new one began doing.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  behaviorlock diff core-js@3.0.1 core-js@3.1.0",
            "  behaviorlock diff my-package@1.2.0 ./my-package --phase all --sinkhole"
        })
final class DiffVerb extends Verb {
    @Parameters(index = "0", paramLabel = "OLD", description = "name@exact.version, a .tgz or a directory.")
    String older = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "The same, for the new side.")
    String newer = "";

    @Option(names = "--keep", paramLabel = "DIR", description = "Leave both profiles and their evidence here.")
    @Nullable
    Path keep;

    @Mixin
    ReportOptions report = new ReportOptions();

    @Mixin
    RunOptions run = new RunOptions();

    @Override
    int run(Console console) {
        PackageRef baseline = PackageRef.parse(older);
        PackageRef candidate = PackageRef.parse(newer);
        Policy policy = run.policy();
        report.check(
                Arrays.asList(baseline.path().orElse(null), candidate.path().orElse(null), run.policy.file));
        try (BehaviorLock lock =
                run.builder(console, policy, List.of(baseline, candidate)).build()) {
            return report.deliver(
                    console,
                    keep == null ? lock.diff(baseline, candidate) : lock.diff(baseline, candidate, keep),
                    policy,
                    ReportFormat.TEXT);
        }
    }
}
