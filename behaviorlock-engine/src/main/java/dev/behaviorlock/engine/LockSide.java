package dev.behaviorlock.engine;

/** Whose {@code behaviorlock.lock} accepts the findings of a review. */
public enum LockSide {
    /** The base's, so an acceptance has to be merged before the update. */
    BASE,
    /** The head's, so a change can accept its own findings. Guard the file with a code owner. */
    HEAD
}
