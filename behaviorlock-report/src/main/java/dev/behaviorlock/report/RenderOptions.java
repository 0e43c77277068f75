package dev.behaviorlock.report;

import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.value.ValueStyle;
import org.immutables.value.Value;

/**
 * How a report is written. No option changes what it found.
 *
 * @param verbose whether low findings and long lists are given in full instead of being counted
 * @param color whether the text format uses a terminal's colors
 * @param threshold the level at which the caller fails, by default high. Findings that reach it are listed even when they are low
 */
@ValueStyle
@Value.Builder
public record RenderOptions(boolean verbose, boolean color, ReviewLevel threshold) {
    boolean needsReview(ReviewLevel level) {
        return level.reaches(ReviewLevel.HIGH) || level.reaches(threshold);
    }

    boolean listsLow() {
        return verbose || threshold == ReviewLevel.LOW;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().verbose(false).color(false).threshold(ReviewLevel.HIGH);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds a {@link RenderOptions}. */
    public static final class Builder extends RenderOptionsBuilder {
        Builder() {}
    }
}
