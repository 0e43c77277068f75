/**
 * Reviews the difference between two lockfiles. {@code ProjectReview} chooses an {@code Observer}, which either fetches
 * and runs packages or answers from what an earlier review kept. {@code LockfileReview} then takes these steps, and each
 * of them asks the observer through the {@code Scheduler}:
 *
 * <ol>
 *   <li>{@code LockfileCompletion} adds what the lockfile's format leaves out.
 *   <li>{@code ChangeFinder} lists a {@code Change} for each package that differs.
 *   <li>{@code PackageReview} observes one change, in the trees that {@code PackageTrees} lays out.
 *   <li>{@code LockfileAudit} checks the settings and entries that running a package cannot show.
 *   <li>{@code OutcomeReport} turns the outcomes into the rows and comparisons of the report.
 * </ol>
 */
@NullMarked
package dev.behaviorlock.npm.review;

import org.jspecify.annotations.NullMarked;
