package dev.behaviorlock.npm.registry;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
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
    private static final String STAMP = "cachedAt";

    /** Returns a copy of a record with the present time. */
    public Map<String, Object> stamp(Map<String, ?> record) {
        Map<String, Object> stamped = new HashMap<>(record);
        stamped.put(STAMP, clock.millis());
        return stamped;
    }

    /** Stamps a record made from others. Offline those can have any age, so it will only serve offline again. */
    public Map<String, Object> stampDerived(Map<String, ?> record) {
        Map<String, Object> stamped = stamp(record);
        if (offline) {
            stamped.put(STAMP, 0L);
        }
        return stamped;
    }

    /** Whether a stamped record is recent, or was made so long after the pinned instant that it cannot change. */
    public boolean accepts(Map<String, Object> record) {
        if (renew || !(record.get(STAMP) instanceof Long made)) {
            return false;
        }
        long age = clock.millis() - made;
        return offline
                || (age >= 0 && age < LIFETIME_MILLIS)
                || (before != null
                        && Instant.ofEpochMilli(made - LIFETIME_MILLIS).isAfter(before));
    }
}
