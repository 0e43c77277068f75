package dev.behaviorlock.npm.observe;

import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.npm.artifact.ArtifactStore;
import dev.behaviorlock.rules.Rule;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a caller has chosen.
 *
 * @param store what is asked in place of the registries, if anything
 * @param reuse whether observations may come from the cache
 * @param renew whether metadata must be asked for again
 */
public record Settings(
        Policy policy,
        List<Rule> rules,
        @Nullable ArtifactStore store,
        ProgressListener listener,
        Map<String, String> environment,
        Path home,
        Path cache,
        boolean offline,
        @Nullable Instant before,
        boolean reuse,
        boolean renew) {
    /** Returns these settings with what a single call may choose. */
    public Settings forCall(Policy policy, ProgressListener listener, boolean renew) {
        return new Settings(policy, rules, store, listener, environment, home, cache, offline, before, reuse, renew);
    }
}
