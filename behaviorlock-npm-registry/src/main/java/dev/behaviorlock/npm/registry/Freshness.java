package dev.behaviorlock.npm.registry;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When a cached answer of the registry may stand in for a new one.
 *
 * @param offline whether the registry must not be asked, so that an answer of any age serves
 * @param renew whether the registry must be asked, so that no cached answer serves
 * @param before the instant that resolution is pinned to, if any
 */
public record Freshness(
        Clock clock,
        boolean offline,
        boolean renew,
        @Nullable Instant before) {
    private static final long LIFETIME_MILLIS = Duration.ofMinutes(10).toMillis();

    /** Returns the time to give an entry made from others. Offline those can have any age, so it will only serve offline. */
    public long stampOfDerived() {
        return offline ? 0 : clock.millis();
    }

    /** Whether an entry of this time is recent, or was made so long after the pinned instant that it cannot change. */
    public boolean accepts(long made) {
        if (renew) {
            return false;
        }
        long age = clock.millis() - made;
        return offline
                || (age >= 0 && age < LIFETIME_MILLIS)
                || (before != null
                        && Instant.ofEpochMilli(made - LIFETIME_MILLIS).isAfter(before));
    }
}
