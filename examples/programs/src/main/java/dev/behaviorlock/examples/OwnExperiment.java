package dev.behaviorlock.examples;

import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Decoy;
import dev.behaviorlock.engine.Driver;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.VersionPair;
import dev.behaviorlock.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Asks of every release of a package whether calling its connect function sends a company's key, and writes the findings as
 * a table. Arguments: NAME TABLE.csv.
 */
public final class OwnExperiment {
    private static final Driver DRIVER = Driver.of("require(process.argv[2]).connect({ region: 'north' })");

    private OwnExperiment() {}

    public static void main(String[] args) throws IOException {
        Policy policy = Policy.builder()
                .driver(DRIVER)
                .decoys(List.of(Decoy.variable("ACME_KEY", "acme_{secret}")))
                .sinkhole(true)
                .build();
        List<Comparison> all = new ArrayList<>();
        try (BehaviorLock lock = BehaviorLock.builder().policy(policy).build()) {
            for (VersionPair pair : lock.history(args[0])) {
                Report report = lock.diff(PackageRef.parse(pair.older()), PackageRef.parse(pair.newer()));
                all.addAll(report.comparisons());
                System.out.println(pair.newer() + ": "
                        + (report.isComplete() ? report.highestReviewLevel().id() : "incomplete"));
            }
        }
        Files.writeString(
                Path.of(args[1]),
                ReportFormat.CSV.render(Report.builder().comparisons(all).build()));
    }
}
