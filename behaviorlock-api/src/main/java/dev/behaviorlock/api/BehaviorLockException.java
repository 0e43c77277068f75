package dev.behaviorlock.api;

import org.jspecify.annotations.Nullable;

/**
 * The root of every failure that BehaviorLock reports. A message may quote package-controlled text, so escape it
 * before it reaches a terminal or a page.
 */
public class BehaviorLockException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates one whose message says what happened, to which input, and what to do. */
    public BehaviorLockException(String message) {
        super(message);
    }

    /** Creates one with the failure behind it. */
    public BehaviorLockException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
