package dev.behaviorlock.rules;

import dev.behaviorlock.api.BehaviorLockException;
import java.util.List;

/** Two profiles were made in different ways, so a difference between them need not come from the package. */
public final class IncomparableProfilesException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    private final String[] settings;

    IncomparableProfilesException(String message, List<String> settings) {
        super(message);
        this.settings = settings.toArray(new String[0]);
    }

    /** Returns the names of the settings that differ, such as {@code phase} or {@code architecture}. */
    public List<String> settings() {
        return List.of(settings);
    }
}
