package dev.behaviorlock.npm;

import dev.behaviorlock.api.report.ReviewLevel;

/**
 * What became of the pairs of a batch, those of an earlier start included.
 *
 * @param pairs the number of distinct pairs
 * @param resumed how many already had a line
 * @param failed how many failed or were incomplete
 * @param highestReviewLevel the highest level that any pair added
 */
public record BatchSummary(int pairs, int resumed, int failed, ReviewLevel highestReviewLevel) {

    /** Returns one line for a reader. */
    @Override
    public String toString() {
        return "%s pairs, %s of them done earlier; %s failed or incomplete; highest level: %s"
                .formatted(pairs(), resumed(), failed(), highestReviewLevel().id());
    }
}
