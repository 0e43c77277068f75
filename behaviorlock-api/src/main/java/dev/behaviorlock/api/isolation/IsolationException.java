package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import org.jspecify.annotations.Nullable;

/** A backend did not run a request. */
public class IsolationException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    /** Creates one whose message says what happened, to which input, and what to do. */
    public IsolationException(String message) {
        super(FailureReason.INCOMPLETE_RUN, message);
    }

    /** Creates one with the failure behind it. */
    public IsolationException(String message, @Nullable Throwable cause) {
        super(FailureReason.INCOMPLETE_RUN, message, cause);
    }

    IsolationException(FailureReason reason, String message, @Nullable Throwable cause) {
        super(reason, message, cause);
    }
}
