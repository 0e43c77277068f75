package dev.behaviorlock.api;

import org.jspecify.annotations.Nullable;

/**
 * The root of every failure that BehaviorLock reports. A message may quote package-controlled text, so escape it
 * before it reaches a terminal or a page.
 */
public class BehaviorLockException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final FailureReason failureReason;
    private String commandLineAdvice = "";

    /** Creates one for bad input, whose message says what happened, to which input, and what to do. */
    public BehaviorLockException(String message) {
        this(FailureReason.BAD_INPUT, message);
    }

    /** Creates one for bad input, with the failure behind it. */
    public BehaviorLockException(String message, @Nullable Throwable cause) {
        this(FailureReason.BAD_INPUT, message, cause);
    }

    /** Creates one for any reason. */
    public BehaviorLockException(FailureReason reason, String message) {
        super(message);
        this.failureReason = reason;
    }

    /** Creates one for any reason, with the failure behind it. */
    public BehaviorLockException(FailureReason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.failureReason = reason;
    }

    /** Returns why it failed, which also says whether a retry can help. */
    public FailureReason failureReason() {
        return failureReason;
    }

    /** Adds a sentence that names commands or options. It stays out of the message, which a program's users see too. */
    public BehaviorLockException onCommandLine(String advice) {
        commandLineAdvice = advice;
        return this;
    }

    /** Returns what the command line prints: the message, and then any advice that only its users can follow. */
    public String commandLineMessage() {
        return commandLineAdvice.isEmpty() ? String.valueOf(getMessage()) : getMessage() + " " + commandLineAdvice;
    }
}
