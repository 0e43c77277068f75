package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.evidence.StoredProfile;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Engine#observe} stored.
 *
 * @param result the backend's account of the run, with its untrusted output; null when nothing ran
 */
public record Observed(StoredProfile stored, @Nullable RunResult result) {}
