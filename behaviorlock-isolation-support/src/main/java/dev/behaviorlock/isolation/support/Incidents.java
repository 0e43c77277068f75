package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.SecurityIncidentException;

/** Reports a sandbox that does not isolate as it was asked to. */
public final class Incidents {
    /** Throws a security incident that names the breach, unless the condition holds. */
    public static void require(boolean holds, String breach) {
        if (!holds) {
            throw new SecurityIncidentException("the sandbox is not isolated as asked: " + breach
                    + ". No workload was started. Do not use this backend here until the cause is known");
        }
    }
}
