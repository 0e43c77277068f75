package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.npm.observe.PairObservation;
import java.util.List;

/**
 * What was done about one change, and what was found.
 *
 * @param observations the runs behind the comparisons
 */
record PackageOutcome(
        Change change, PackageChange row, List<Comparison> comparisons, List<PairObservation> observations) {
    PackageOutcome with(Notice detail) {
        return new PackageOutcome(change, row.toBuilder().addDetails(detail).build(), comparisons, observations);
    }
}
