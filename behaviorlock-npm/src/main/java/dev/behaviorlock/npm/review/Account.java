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
        List<Comparison> comparisons) {}
