package dev.behaviorlock.report;

import dev.behaviorlock.api.report.ReviewLevel;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a report is written. No option changes what it found. */
public final class RenderOptions {
    private final boolean verbose;
    private final boolean color;
    private final ReviewLevel threshold;

    private RenderOptions(Builder builder) {
        this.verbose = builder.verbose;
        this.color = builder.color;
        this.threshold = builder.threshold;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns whether low findings and long lists are given in full instead of being counted. */
    public boolean verbose() {
        return verbose;
    }

    /** Returns whether the text format uses a terminal's colors. */
    public boolean color() {
        return color;
    }

    /** Returns the level at which the caller fails. Findings that reach it are listed even when they are low. The default is high. */
    public ReviewLevel threshold() {
        return threshold;
    }

    boolean needsReview(ReviewLevel level) {
        return level.reaches(ReviewLevel.HIGH) || level.reaches(threshold);
    }

    boolean listsLow() {
        return verbose || threshold == ReviewLevel.LOW;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder().verbose(verbose).color(color).threshold(threshold);
    }

    private List<?> values() {
        return Arrays.<Object>asList(verbose, color, threshold);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RenderOptions that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "RenderOptions" + values();
    }

    /** Builds a {@link RenderOptions}. */
    public static final class Builder {
        private boolean verbose = false;
        private boolean color = false;
        private ReviewLevel threshold = ReviewLevel.HIGH;

        private Builder() {}

        /** Sets {@link RenderOptions#verbose()}. */
        public Builder verbose(boolean verbose) {
            this.verbose = verbose;
            return this;
        }

        /** Sets {@link RenderOptions#color()}. */
        public Builder color(boolean color) {
            this.color = color;
            return this;
        }

        /** Sets {@link RenderOptions#threshold()}. */
        public Builder threshold(ReviewLevel threshold) {
            this.threshold = threshold;
            return this;
        }

        /** Returns the immutable value. */
        public RenderOptions build() {
            return new RenderOptions(this);
        }
    }
}
