package dev.behaviorlock.api;

import org.jspecify.annotations.Nullable;

/** The calling thread was interrupted. Its sandboxes have been stopped and its interrupt flag is set again. */
public final class CancelledException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    /** Creates one whose message says what happened, to which input, and what to do. */
    public CancelledException(String message) {
        super(FailureReason.CANCELLED, message);
    }

    /** Creates one with the failure behind it. */
    public CancelledException(String message, @Nullable Throwable cause) {
        super(FailureReason.CANCELLED, message, cause);
    }
}
