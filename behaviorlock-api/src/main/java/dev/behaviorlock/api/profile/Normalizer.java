package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.BehaviorLockException;

/**
 * Derives a profile from evidence and from nothing else. Implementations are thread-safe. Methods that a later release
 * adds will have defaults.
 */
public interface Normalizer {
    /** Returns a number that grows whenever some evidence would give another profile than before. */
    int version();

    /**
     * Derives the profile. Equal evidence gives an equal profile on every machine. The profile's
     * {@linkplain Profile#artifacts() artifact digests} are those of the very bytes that were read.
     *
     * @throws BehaviorLockException if an artifact is unreadable, is no trace, or passes a limit
     */
    Profile normalize(Evidence evidence);
}
