package dev.behaviorlock.api.phase;

import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Profile;

/** Questions about a profile's trace that several modules ask. */
public final class Traces {
    private Traces() {}

    /** Returns whether there is a trace that no steps divide, because another program made it. */
    public static boolean isUndivided(Profile profile) {
        return profile.capture().steps().isEmpty()
                && profile.artifacts().stream()
                        .anyMatch(artifact -> artifact.name().startsWith(Evidence.TRACE));
    }
}
