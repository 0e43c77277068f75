package dev.behaviorlock.api.report;

import dev.behaviorlock.api.NamedConstant;

/** What a review did about one changed package. The set is closed: new cases are {@link SkipReason}s. */
public enum ChangeStatus implements NamedConstant {
    /** It was run in the sandbox. */
    OBSERVED,
    /** Its tarball has no install script, so there was nothing to run. */
    NO_SCRIPT,
    /** It was left out, for a {@link SkipReason}. */
    SKIPPED,
    /** It should have been observed and could not be. */
    FAILED
}
