package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.NamedConstant;

/**
 * A ceiling on what may be granted. Every profile is isolated alike: non-root, in its own namespaces, within its
 * limits. The set is closed, and ordered from the lowest ceiling to the highest.
 */
public enum IsolationProfile implements NamedConstant {
    /**
     * Scratch directories, read-only roots, variables and process creation. Nothing that the workload does reaches the
     * host.
     */
    RESTRICTED,
    /** Also the declared gateway destinations, writable roots and Unix sockets. */
    APPLICATION,
    /**
     * Also devices, and roots that expose the host's configuration, kernel interfaces or a whole home directory.
     */
    ADMINISTRATIVE
}
