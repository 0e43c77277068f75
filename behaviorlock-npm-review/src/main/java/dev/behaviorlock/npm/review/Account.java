package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.SkipReason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was done about one change.
 *
 * @param status null for a package whose dependencies changed and that has no script to be affected
 */
record Account(
        Change change,
        @Nullable ChangeStatus status,
        @Nullable SkipReason skipReason,
        @Nullable FailureReason failureReason,
        String detail,
        boolean cached,
        List<Comparison> comparisons) {
    Account with(String otherDetail) {
        return new Account(change, status, skipReason, failureReason, otherDetail, cached, comparisons);
    }

    Account skipped(SkipReason reason, String why, List<Comparison> found) {
        return new Account(change, ChangeStatus.SKIPPED, reason, null, why, false, found);
    }
}
