package dev.behaviorlock.cli;

import dev.behaviorlock.evidence.Bundles;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.quarantine.ResultBundles;
import dev.behaviorlock.trace.TraceNormalizer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads what the evidence commands are given. */
final class StoredProfiles {
    private StoredProfiles() {}

    static StoredProfile read(Path profile, @Nullable Path trace) {
        return trace == null ? store().read(profile) : store().read(profile, trace);
    }

    static Bundles bundles() {
        return new Bundles(store());
    }

    static ResultBundles results() {
        return new ResultBundles(store());
    }

    static ProfileStore store() {
        return new ProfileStore(new TraceNormalizer());
    }
}
