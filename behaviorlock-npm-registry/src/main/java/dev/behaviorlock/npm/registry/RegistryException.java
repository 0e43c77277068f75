package dev.behaviorlock.npm.registry;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;

/** A registry refused a request, with a status that asking again would not change. */
public final class RegistryException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    RegistryException(int status, String message) {
        super(reason(status), message);
    }

    private static FailureReason reason(int status) {
        return switch (status) {
            case 404, 410 -> FailureReason.NOT_FOUND;
            case 401, 403, 407 -> FailureReason.ACCESS_DENIED;
            // What stands in for metadata is usually a proxy's page about an outage.
            case 200 -> FailureReason.REGISTRY_UNAVAILABLE;
            default -> FailureReason.BAD_INPUT;
        };
    }

    /** Returns the error for a name that the registry knows, and whose releases were all withdrawn. */
    public static RegistryException noRelease(String name) {
        return new RegistryException(404, "the registry has no release of " + name + "; it may have been unpublished");
    }

    static RegistryException proxyLogin() {
        return new RegistryException(
                407, "the proxy wants a login (status 407); put the right user:password@ in its address");
    }

    /** Whether the registry does not have what was asked for. */
    public boolean isNotFound() {
        return failureReason().equals(FailureReason.NOT_FOUND);
    }
}
