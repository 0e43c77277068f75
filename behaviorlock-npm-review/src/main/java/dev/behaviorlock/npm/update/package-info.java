/**
 * Where a review begins. {@code UpdateScope} finds the lockfiles that a change touches, and pairs each with the one of the
 * base that it continues. {@code UpdateReview} hands each {@code ProjectPair} to the {@code review} package, marks the findings
 * that {@code behaviorlock.lock} accepts, and joins the reports.
 */
@NullMarked
package dev.behaviorlock.npm.update;

import org.jspecify.annotations.NullMarked;
