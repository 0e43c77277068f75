package dev.behaviorlock.npm.registry;

import dev.behaviorlock.api.BehaviorLockException;

/** A registry refused a request, with a status that asking again would not change. */
public final class RegistryException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    private final int status;

    RegistryException(int status, String message) {
        super(message);
        this.status = status;
    }

    /** Whether the registry does not have what was asked for. */
    public boolean isNotFound() {
        return status == 404 || status == 410;
    }
}
