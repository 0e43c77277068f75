package dev.behaviorlock.git;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The most recently used bases of deltas, within a bound on their bytes. Not thread-safe. */
final class BaseCache {
    private static final long MAX_BYTES = 32L << 20;
    private static final int ENTRY_OVERHEAD = 128;

    private record Key(Path pack, long offset) {}

    private final Map<Key, GitObject> objects = new LinkedHashMap<>(64, 0.75f, true);
    private long bytes;

    @Nullable
    GitObject get(Path pack, long offset) {
        return objects.get(new Key(pack, offset));
    }

    void put(Path pack, long offset, GitObject object) {
        if (objects.putIfAbsent(new Key(pack, offset), object) == null) {
            bytes += object.content().length + (long) ENTRY_OVERHEAD;
        }
        for (Iterator<GitObject> oldest = objects.values().iterator(); bytes > MAX_BYTES; oldest.remove()) {
            bytes -= oldest.next().content().length + (long) ENTRY_OVERHEAD;
        }
    }

    void clear() {
        objects.clear();
        bytes = 0;
    }
}
