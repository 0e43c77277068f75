package dev.behaviorlock.api.report;

import dev.behaviorlock.api.NamedConstant;

/**
 * The one value that a gate decides by. A report has the first of these that applies, and the set is closed. It says what needs
 * a person's attention, and never that a package is safe or malicious.
 */
public enum Verdict implements NamedConstant {
    /** Something could not be observed, so a missing finding means nothing. {@link Report#failureReason()} says why. */
    INCOMPLETE,
    /** A finding that is neither waived nor accepted is high or critical, or reaches the caller's threshold. */
    NEEDS_REVIEW,
    /** Something changed and none of it was run, as in static mode or when every package was skipped. */
    NOT_OBSERVED,
    /** The highest finding that is neither waived nor accepted is medium. */
    WORTH_A_LOOK,
    /** Nothing else is above low, and the change itself added lines to {@code behaviorlock.lock} that accept findings. */
    ACCEPTED,
    /** Nothing that counts is above low, or no package changed. */
    QUIET
}
