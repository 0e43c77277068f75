package dev.behaviorlock.quarantine.operation;

/**
 * A cause of a status.
 *
 * @param code a stable name for programs, such as {@code patch-malformed}
 * @param status the status that this reason alone leads to
 * @param message what happened, to which input, and what to do. It may quote untrusted text
 */
public record Reason(String code, Status status, String message) {
    private static final int MAX_MESSAGE = 2000;

    /** Checks the code, and shortens a long message. */
    public Reason {
        if (!code.matches("[a-z][a-z0-9-]*")) {
            throw new IllegalArgumentException("a reason's code is lower-case words joined by hyphens: " + code);
        }
        message = message.codePointCount(0, message.length()) > MAX_MESSAGE
                ? message.substring(0, message.offsetByCodePoints(0, MAX_MESSAGE)) + "..."
                : message;
    }

    /** Returns something that a reader should know, and that leaves the status as it is. */
    public static Reason notice(String code, String message) {
        return new Reason(code, Status.PASSED, message);
    }

    /** Returns a reason why the check did not hold. */
    public static Reason failed(String code, String message) {
        return new Reason(code, Status.FAILED, message);
    }

    /** Returns a reason why there is no answer. */
    public static Reason blocked(String code, String message) {
        return new Reason(code, Status.BLOCKED, message);
    }

    @Override
    public String toString() {
        return code + ": " + message;
    }
}
