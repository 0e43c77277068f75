package dev.behaviorlock.quarantine.operation;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cause of a status: a stable code for programs, and a message that may quote untrusted text. */
public final class Reason {
    private static final int MAX_MESSAGE = 2000;

    private final Status status;
    private final String code;
    private final String message;

    private Reason(Status status, String code, String message) {
        if (!code.matches("[a-z][a-z0-9-]*")) {
            throw new IllegalArgumentException("a reason's code is lower-case words joined by hyphens: " + code);
        }
        this.status = status;
        this.code = code;
        this.message = message.codePointCount(0, message.length()) > MAX_MESSAGE
                ? message.substring(0, message.offsetByCodePoints(0, MAX_MESSAGE)) + "..."
                : message;
    }

    /** Returns something that a reader should know, and that leaves the status as it is. */
    public static Reason notice(String code, String message) {
        return new Reason(Status.PASSED, code, message);
    }

    /** Returns a reason why the check did not hold. */
    public static Reason failed(String code, String message) {
        return new Reason(Status.FAILED, code, message);
    }

    /** Returns a reason why there is no answer. */
    public static Reason blocked(String code, String message) {
        return new Reason(Status.BLOCKED, code, message);
    }

    /** Returns the status that this reason alone leads to. */
    public Status status() {
        return status;
    }

    /** Returns the code, such as {@code patch-malformed}. */
    public String code() {
        return code;
    }

    /** Returns what happened, to which input, and what to do. */
    public String message() {
        return message;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Reason that
                && status == that.status
                && code.equals(that.code)
                && message.equals(that.message);
    }

    @Override
    public int hashCode() {
        return Objects.hash(status.id(), code, message);
    }

    @Override
    public String toString() {
        return code + ": " + message;
    }
}
