package dev.behaviorlock.npm;

import dev.behaviorlock.engine.cache.CacheEntries;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The cache of downloads and observations. Removing any of it costs time and never changes a result. */
public final class Cache {
    private final Path directory;

    Cache(Path directory) {
        this.directory = directory;
    }

    /** Returns where it is. */
    public Path directory() {
        return directory;
    }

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
     * Removes the downloads that were made, and the observations that were last used, longer ago than this. A run that
     * is using one at that moment fails with an error.
     *
     * @return the bytes freed
     * @throws IllegalArgumentException if the age is negative
     */
    public long prune(Duration age) {
        if (age.isNegative()) {
            throw new IllegalArgumentException("an age cannot be negative; zero empties the cache");
        }
        Instant now = Instant.now();
        long freed = 0;
        for (CacheEntries.Entry entry : CacheEntries.all(directory)) {
            if (Duration.between(entry.time(), now).compareTo(age) >= 0) {
                freed += entry.bytes();
                entry.remove();
            }
        }
        return freed;
    }
}
