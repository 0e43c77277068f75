package dev.behaviorlock.examples;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.VersionPair;

/** Finds the releases of a package that began something at high or above. Argument: NAME. */
public final class ReleaseHistory {
    private ReleaseHistory() {}

    public static void main(String[] args) {

        try (BehaviorLock lock = BehaviorLock.builder().build()) {
            for (VersionPair pair : lock.history(args[0])) {
                try {
                    Report report = lock.diff(PackageRef.parse(pair.older()), PackageRef.parse(pair.newer()));
                    if (!report.isComplete()) {
                        System.out.println(pair.newer() + ": incomplete");
                    } else if (report.highestReviewLevel().reaches(ReviewLevel.HIGH)) {
                        System.out.println(
                                pair.newer() + ": " + report.added().get(0).reason());
                    }
                } catch (BehaviorLockException e) {
                    System.out.println(pair.newer() + ": not observed");
                }
            }
        }
    }
}
