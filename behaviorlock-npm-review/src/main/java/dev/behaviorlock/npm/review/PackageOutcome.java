package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.npm.observe.PairObservation;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was done about one change.
 *
 * @param status null for a package whose dependencies changed and that has no script to be affected
 * @param observations the runs behind the comparisons
 */
record PackageOutcome(
        Change change,
        @Nullable ChangeStatus status,
        @Nullable SkipReason skipReason,
        @Nullable FailureReason failureReason,
        List<Notice> details,
        boolean cached,
        List<Comparison> comparisons,
        List<PairObservation> observations) {
    PackageOutcome with(Notice detail) {
        List<Notice> more = Stream.concat(details.stream(), Stream.of(detail)).toList();
        return new PackageOutcome(change, status, skipReason, failureReason, more, cached, comparisons, observations);
    }

    PackageOutcome skipped(SkipReason reason, Notice why, List<Comparison> found) {
        return new PackageOutcome(change, ChangeStatus.SKIPPED, reason, null, List.of(why), false, found, observations);
    }
}
