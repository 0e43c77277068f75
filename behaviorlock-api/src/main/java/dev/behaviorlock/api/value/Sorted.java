package dev.behaviorlock.api.value;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Unmodifiable copies in natural order. The order of {@code Map.copyOf} differs from one JVM to the next. */
public final class Sorted {
    public static <K extends Comparable<K>, V> Map<K, V> copyOf(Map<K, ? extends V> map) {
        return Collections.unmodifiableMap(new TreeMap<>(map));
    }
}
