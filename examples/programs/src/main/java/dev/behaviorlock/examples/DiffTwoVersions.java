package dev.behaviorlock.examples;

import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;

/** Prints what a new version began doing, from medium up. Arguments: OLD NEW. */
public final class DiffTwoVersions {
    private DiffTwoVersions() {}

    public static void main(String[] args) {

        try (BehaviorLock lock = BehaviorLock.builder().build()) {
            Report report = lock.diff(PackageRef.parse(args[0]), PackageRef.parse(args[1]));
            for (Finding finding : report.added()) {
                if (finding.reviewLevel().reaches(ReviewLevel.MEDIUM)) {
                    System.out.println(finding.reviewLevel() + " " + finding.ruleId() + " " + finding.reason());
                }
            }
            System.out.println(report.isComplete() ? "observed to the end" : "incomplete");
        }
    }
}
