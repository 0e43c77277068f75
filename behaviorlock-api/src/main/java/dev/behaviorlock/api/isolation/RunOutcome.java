package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.NamedConstant;

/**
 * How a run ended. Only a completed run has a whole trace. The set is closed: a new limit is a new {@link Restriction}.
 */
public enum RunOutcome implements NamedConstant {
    /** Every step ended by itself, with whatever exit code. */
    COMPLETED,
    /** The wall time ran out. */
    TIMED_OUT,
    /** Another limit ended the run or killed one of its processes. */
    LIMIT_EXCEEDED,
    /** The capabilities were revoked. */
    CANCELLED,
    /** The tracer died, or its output could not be kept. */
    TRACE_INCOMPLETE,
    /** The backend failed after the workload was released. */
    BACKEND_FAILURE
}
