package dev.behaviorlock.quarantine.operation;

import dev.behaviorlock.api.BehaviorLockException;

/** Ends an operation early. It becomes the reason of a failed or blocked result, and never reaches the caller. */
public final class OperationException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    private final boolean blocked;
    private final String code;

    private OperationException(boolean blocked, String code, String message) {
        super(message);
        this.blocked = blocked;
        this.code = code;
    }

    /** Returns one that says that the check did not hold. */
    public static OperationException failed(String code, String message) {
        return new OperationException(false, code, message);
    }

    /** Returns one that says that there is no answer. */
    public static OperationException blocked(String code, String message) {
        return new OperationException(true, code, message);
    }

    /** Returns the reason. */
    public Reason reason() {
        String message = String.valueOf(getMessage());
        return blocked ? Reason.blocked(code, message) : Reason.failed(code, message);
    }
}
