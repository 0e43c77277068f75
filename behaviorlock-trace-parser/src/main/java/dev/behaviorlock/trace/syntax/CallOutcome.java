package dev.behaviorlock.trace.syntax;

/** How far a call got, from least to furthest. */
public enum CallOutcome {
    UNKNOWN,
    FAILED,
    ATTEMPT,
    SUCCESS
}
