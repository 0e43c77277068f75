package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.BehaviorLockException;
import org.jspecify.annotations.Nullable;

/** A backend did not run a request. */
public class IsolationException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    /** Creates one whose message says what happened, to which input, and what to do. */
    public IsolationException(String message) {
        super(message);
    }

    /** Creates one with the failure behind it. */
    public IsolationException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
