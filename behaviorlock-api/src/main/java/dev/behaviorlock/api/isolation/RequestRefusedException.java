package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.FailureReason;
import org.jspecify.annotations.Nullable;

/**
 * A backend does not offer a capability, or cannot enforce a restriction, that the request needs. Nothing ran.
 */
public final class RequestRefusedException extends IsolationException {
    private static final long serialVersionUID = 1L;

    /** Creates one whose message says what happened, to which input, and what to do. */
    public RequestRefusedException(String message) {
        this(message, null);
    }

    /** Creates one with the failure behind it. */
    public RequestRefusedException(String message, @Nullable Throwable cause) {
        super(FailureReason.NO_ISOLATION, message, cause);
    }
}
