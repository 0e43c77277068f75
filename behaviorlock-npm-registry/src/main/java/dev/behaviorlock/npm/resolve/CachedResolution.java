package dev.behaviorlock.npm.resolve;

import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.npm.manifest.Values;
import dev.behaviorlock.npm.registry.Release;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A resolution as the cache holds it.
 *
 * @param absent the names of which the registry said that it does not have them
 */
record CachedResolution(String subject, Map<String, Row> packages, List<String> absent, long cachedAt) {
    record Row(
            String name,
            String version,
            Object fields,
            boolean optional,
            Map<String, String> pinnedOutside,
            Map<String, String> added) {}

    static CachedResolution of(Resolution resolution, List<String> absent, long cachedAt) {
        Map<String, Row> rows = new TreeMap<>();
        resolution.packages().forEach((location, placed) -> {
            Release release = placed.release();
            rows.put(
                    location,
                    new Row(
                            release.name(),
                            release.version(),
                            release.fields(),
                            placed.optional(),
                            placed.pinnedOutside(),
                            placed.added()));
        });
        return new CachedResolution(resolution.subject(), rows, absent, cachedAt);
    }

    Resolution resolution() {
        SortedMap<String, Resolution.Placed> placed = new TreeMap<>();
        packages.forEach((location, row) -> {
            Release release = new Release(row.name(), row.version(), Values.members((JsonValue) row.fields()));
            placed.put(location, new Resolution.Placed(release, row.optional(), row.pinnedOutside(), row.added()));
        });
        return new Resolution(subject, placed);
    }
}
