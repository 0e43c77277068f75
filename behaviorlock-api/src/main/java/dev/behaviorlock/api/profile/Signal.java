package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.NamedConstant;

/** How a behavior is known, and so how far it can be relied on. The set is closed, so a caller can decide on each. */
public enum Signal implements NamedConstant {
    /** Seen by the tracer, out of the workload's reach. */
    TRACED,
    /** Reported from inside the workload, which can evade or forge it. */
    COOPERATIVE,
    /** Logged by the sinkhole. The request's bytes are gone, so it cannot be recomputed. */
    RECORDED,
    /** Read from a manifest without running anything. */
    DECLARED
}
