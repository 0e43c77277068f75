package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.evidence.StoredProfile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A verified profile of one workload. Its files stay until its cache releases it or is closed.
 *
 * @param cached whether an earlier run's evidence was verified and reused
 * @param result the backend's account of the run, with its untrusted output; null when nothing ran
 */
public record Observed(
        StoredProfile stored,
        Path profileFile,
        boolean cached,
        @Nullable RunResult result) {
    public Profile profile() {
        return stored.profile();
    }

    /** Returns what this began doing against a baseline, if there is one, and says which came from the cache. */
    public Comparison against(@Nullable Observed baseline, ProfileComparer comparer) {
        Comparison comparison = comparer.compare(baseline == null ? null : baseline.stored(), stored);
        boolean before = baseline != null && baseline.ranEarlier();
        if (!before && !ranEarlier()) {
            return comparison;
        }
        Notice fromCache = NoticeKind.FROM_CACHE.of();
        return comparison.limitedBy(baseline == null ? fromCache : fromCache.about(ranEarlier(), before));
    }

    private boolean ranEarlier() {
        return cached && !profile().capture().steps().isEmpty();
    }

    /** Returns this without the run's output, for a caller that holds many. */
    public Observed withoutResult() {
        return new Observed(stored, profileFile, cached, null);
    }
}
