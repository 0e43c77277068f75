package dev.behaviorlock.npm;

import dev.behaviorlock.api.report.ReviewLevel;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of the pairs of a batch, those of an earlier start included. */
public final class BatchSummary {
    private final int pairs;
    private final int resumed;
    private final int failed;
    private final ReviewLevel highestReviewLevel;

    private BatchSummary(Builder builder) {
        this.pairs = builder.pairs;
        this.resumed = builder.resumed;
        this.failed = builder.failed;
        this.highestReviewLevel = builder.highestReviewLevel;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the number of distinct pairs. */
    public int pairs() {
        return pairs;
    }

    /** Returns how many already had a line. */
    public int resumed() {
        return resumed;
    }

    /** Returns how many failed or were incomplete. */
    public int failed() {
        return failed;
    }

    /** Returns the highest level that any pair added. */
    public ReviewLevel highestReviewLevel() {
        return highestReviewLevel;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder().pairs(pairs).resumed(resumed).failed(failed).highestReviewLevel(highestReviewLevel);
    }

    private List<?> values() {
        return Arrays.<Object>asList(pairs, resumed, failed, highestReviewLevel);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BatchSummary that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "BatchSummary" + values();
    }

    /** Builds a {@link BatchSummary}. */
    public static final class Builder {
        private int pairs;
        private int resumed;
        private int failed;
        private ReviewLevel highestReviewLevel = ReviewLevel.NONE;

        private Builder() {}

        /** Sets {@link BatchSummary#pairs()}. */
        public Builder pairs(int pairs) {
            this.pairs = pairs;
            return this;
        }

        /** Sets {@link BatchSummary#resumed()}. */
        public Builder resumed(int resumed) {
            this.resumed = resumed;
            return this;
        }

        /** Sets {@link BatchSummary#failed()}. */
        public Builder failed(int failed) {
            this.failed = failed;
            return this;
        }

        /** Sets {@link BatchSummary#highestReviewLevel()}. */
        public Builder highestReviewLevel(ReviewLevel highestReviewLevel) {
            this.highestReviewLevel = highestReviewLevel;
            return this;
        }

        /** Returns the immutable value. */
        public BatchSummary build() {
            return new BatchSummary(this);
        }
    }
}
