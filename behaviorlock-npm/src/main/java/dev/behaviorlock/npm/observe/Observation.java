package dev.behaviorlock.npm.observe;

import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.evidence.StoredProfile;
import java.nio.file.Path;

/**
 * A verified profile of one tree and phase. Its files stay until it is released or its session is closed.
 *
 * @param cached whether an earlier run's evidence was verified and reused
 */
public record Observation(StoredProfile stored, Path profileFile, boolean cached) {
    public Profile profile() {
        return stored.profile();
    }
}
