package dev.behaviorlock.api.report;

import dev.behaviorlock.api.NamedConstant;

/** How much attention an observation deserves, in rising order. It says nothing of its author's intent. */
public enum ReviewLevel implements NamedConstant {
    /** Nothing was added. As a threshold, it is never reached. */
    NONE,
    /** Ordinary activity. */
    LOW,
    /** Worth a look. */
    MEDIUM,
    /** Needs a review. */
    HIGH,
    /** Touches secrets, or contradicts what was published. */
    CRITICAL;

    /** Returns whether this level is at or above a threshold other than {@link #NONE}. */
    public boolean reaches(ReviewLevel threshold) {
        return threshold != NONE && compareTo(threshold) >= 0;
    }
}
