package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.FailureReason;
import org.jspecify.annotations.Nullable;

/** No usable backend exists on this host. The message gives each cause and remedy. Nothing ran. */
public final class IsolationUnavailableException extends IsolationException {
    private static final long serialVersionUID = 1L;

    /** Creates one whose message says what happened, to which input, and what to do. */
    public IsolationUnavailableException(String message) {
        this(message, null);
    }

    /** Creates one with the failure behind it. */
    public IsolationUnavailableException(String message, @Nullable Throwable cause) {
        super(FailureReason.NO_ISOLATION, message, cause);
    }
}
