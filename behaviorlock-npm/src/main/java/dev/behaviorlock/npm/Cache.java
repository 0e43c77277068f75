package dev.behaviorlock.npm;

import dev.behaviorlock.engine.cache.CacheEntries;
import dev.behaviorlock.engine.cache.CacheLease;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The cache of downloads and observations. Removing any of it costs time and never changes a result.
 *
 * @param directory where it is
 */
public record Cache(Path directory) {

    /** Returns the bytes that each part holds, by name: {@code downloads}, {@code observations} and any that is added. */
    public Map<String, Long> usage() {
        Map<String, Long> usage = new TreeMap<>();
        CacheEntries.PARTS.forEach(part -> usage.put(
                part,
                CacheEntries.of(directory, part).stream()
                        .mapToLong(CacheEntries.Entry::bytes)
                        .sum()));
        return Collections.unmodifiableMap(usage);
    }

    /**
     * Removes what was last used longer ago than this, and the temporary files of killed runs. What a call under way
     * has used, in any process, is spared.
     *
     * @return the bytes freed
     * @throws IllegalArgumentException if the age is negative
     */
    public long prune(Duration age) {
        if (age.isNegative()) {
            throw new IllegalArgumentException("an age cannot be negative; zero empties the cache");
        }
        Instant now = Instant.now();
        long freed = CacheLease.removeLeftovers(directory);
        for (CacheEntries.Entry entry : CacheEntries.all(directory)) {
            if (Duration.between(entry.time(), now).compareTo(age) >= 0) {
                long bytes = entry.bytes();
                freed += entry.removeUnlessInUse() ? bytes : 0;
            }
        }
        return freed;
    }
}
