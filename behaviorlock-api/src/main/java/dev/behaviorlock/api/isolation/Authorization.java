package dev.behaviorlock.api.isolation;

/** A decision, made in code, to use the administrative profile. No file, flag or variable can stand in for it. */
public final class Authorization {
    private final String reason;

    private Authorization(String reason) {
        this.reason = reason;
    }

    /** Authorizes the administrative profile for a reason, which must not be blank. */
    public static Authorization because(String reason) {
        if (reason.isBlank()) {
            throw new IllegalArgumentException("an authorization needs a reason");
        }
        return new Authorization(reason);
    }

    /** Returns the reason. */
    public String reason() {
        return reason;
    }
}
