package example;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.report.ReportFormat;

/** Prints the text report of two versions. Arguments: OLD NEW. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        try (BehaviorLock lock = BehaviorLock.builder().reuseObservations(false).build()) {
            Report report = lock.diff(PackageRef.parse(args[0]), PackageRef.parse(args[1]));
            System.out.print(ReportFormat.TEXT.render(report));
        }
    }
}
