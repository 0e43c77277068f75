package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.FailureReason;
import org.jspecify.annotations.Nullable;

/**
 * A check of the isolation itself failed, such as a namespace shared with the host. This is not a denial: the
 * backend must not be trusted on this host until the cause is known.
 */
public final class SecurityIncidentException extends IsolationException {
    private static final long serialVersionUID = 1L;

    /** Creates one whose message says what happened, to which input, and what to do. */
    public SecurityIncidentException(String message) {
        this(message, null);
    }

    /** Creates one with the failure behind it. */
    public SecurityIncidentException(String message, @Nullable Throwable cause) {
        super(FailureReason.SECURITY_INCIDENT, message, cause);
    }
}
