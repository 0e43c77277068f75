/**
 * What a new version began doing. A {@link dev.behaviorlock.api.report.Report} has a
 * {@link dev.behaviorlock.api.report.Comparison} for each phase and package, and that has a
 * {@link dev.behaviorlock.api.report.Finding} for each addition. Strings that are sentences are for readers, and their
 * words may change: decide by levels, ids and statuses.
 *
 * <pre>{@code
 * List<Finding> pressing = report.added().stream()
 *         .filter(finding -> finding.isOpen() && finding.reviewLevel().reaches(ReviewLevel.HIGH))
 *         .toList();
 * boolean mergeable = pressing.isEmpty() && report.isComplete();
 * }</pre>
 */
@NullMarked
@ValueStyle
package dev.behaviorlock.api.report;

import dev.behaviorlock.api.value.ValueStyle;
import org.jspecify.annotations.NullMarked;
