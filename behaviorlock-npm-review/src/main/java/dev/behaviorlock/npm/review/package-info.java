/**
 * Reviews the difference between two lockfiles. {@code LockfileReview} decides what to observe and
 * makes the report. Its {@code Observer} either fetches and runs packages, or answers from
 * what an earlier review kept.
 */
@NullMarked
package dev.behaviorlock.npm.review;

import org.jspecify.annotations.NullMarked;
