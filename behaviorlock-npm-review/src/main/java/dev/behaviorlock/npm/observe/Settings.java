package dev.behaviorlock.npm.observe;

import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.npm.artifact.ArtifactStore;
import dev.behaviorlock.npm.source.SourceEvidence;
import dev.behaviorlock.rules.Rule;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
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
    /** Tells the listener that a stage begins, and returns what tells it that one more item is done. Static mode has no stages. */
    public Runnable beginStage(String stage, int total) {
        AtomicInteger done = new AtomicInteger();
        Runnable tell = () -> {
            synchronized (done) {
                if (!isStatic()) {
                    listener.event(ProgressEvent.builder(ProgressEvent.Kind.STAGE)
                            .stage(stage)
                            .count(done.getAndIncrement(), total)
                            .build());
                }
            }
        };
        tell.run();
        return tell;
    }

    /** Returns these settings with what a single call may choose. */
    public Settings forCall(Policy policy, ProgressListener listener, boolean renew) {
        return new Settings(policy, rules, store, listener, environment, home, cache, offline, before, reuse, renew);
    }

    /** Returns these settings with another listener. */
    public Settings telling(ProgressListener other) {
        return forCall(policy, other, renew);
    }

    /** Whether only manifests are read, and nothing is run. */
    public boolean isStatic() {
        return policy.mode() == Mode.STATIC;
    }

    /** Returns what judges profiles by a policy and the caller's own rules. */
    public ProfileComparer comparer(Policy judging) {
        return new ProfileComparer(judging, rules, SourceEvidence::explain);
    }
}
