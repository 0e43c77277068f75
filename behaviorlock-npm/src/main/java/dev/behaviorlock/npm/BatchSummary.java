package dev.behaviorlock.npm;

import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.batch.BatchRun;

/** What became of the pairs of a batch, those of an earlier start included. */
public final class BatchSummary {
    private final BatchRun.Totals totals;

    BatchSummary(BatchRun.Totals totals) {
        this.totals = totals;
    }

    /** Returns the number of distinct pairs. */
    public int pairs() {
        return totals.pairs();
    }

    /** Returns how many already had a line. */
    public int resumed() {
        return totals.resumed();
    }

    /** Returns how many failed or were incomplete. */
    public int failed() {
        return totals.failed();
    }

    /** Returns the highest level that any pair added. */
    public ReviewLevel highestReviewLevel() {
        return totals.level();
    }

    /** Returns one line for a reader. */
    @Override
    public String toString() {
        return "%s pairs, %s of them done earlier; %s failed or incomplete; highest level: %s"
                .formatted(pairs(), resumed(), failed(), highestReviewLevel().id());
    }
}
