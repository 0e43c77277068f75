package dev.behaviorlock.api.isolation;

/**
 * A decision, made in code, to use the administrative profile. No file, flag or variable can stand in for it.
 *
 * @param reason why the profile is needed
 */
public record Authorization(String reason) {
    public Authorization {
        if (reason.isBlank()) {
            throw new IllegalArgumentException("an authorization needs a reason");
        }
    }

    /** Authorizes the administrative profile for a reason, which must not be blank. */
    public static Authorization because(String reason) {
        return new Authorization(reason);
    }
}
