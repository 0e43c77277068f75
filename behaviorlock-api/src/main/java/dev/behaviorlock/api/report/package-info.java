/**
 * What a new version began doing. A {@link dev.behaviorlock.api.report.Report} has a
 * {@link dev.behaviorlock.api.report.Comparison} for each phase and package, and that has a
 * {@link dev.behaviorlock.api.report.Finding} for each addition. Strings that are sentences are for readers, and their
 * words may change: decide by levels, ids and statuses.
 *
 * <pre>{@code
 * boolean mergeable = switch (report.verdict()) {
 *     case QUIET, ACCEPTED, WORTH_A_LOOK -> true;
 *     case NEEDS_REVIEW, NOT_OBSERVED, INCOMPLETE -> false;
 * };
 * }</pre>
 */
@NullMarked
@ValueStyle
package dev.behaviorlock.api.report;

import dev.behaviorlock.api.value.ValueStyle;
import org.jspecify.annotations.NullMarked;
