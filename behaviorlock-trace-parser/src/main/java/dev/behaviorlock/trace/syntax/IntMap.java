package dev.behaviorlock.trace.syntax;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A map from pids or descriptors that is read on every line, and so must not box its keys. */
public final class IntMap<V> {
    private int[] keys = new int[8];
    private @Nullable Object[] values = new Object[8];
    private int size;

    @SuppressWarnings("unchecked") // Only put stores values.
    public @Nullable V get(int key) {
        return (V) values[slot(key)];
    }

    public void put(int key, V value) {
        int slot = slot(key);
        size += values[slot] == null ? 1 : 0;
        keys[slot] = key;
        values[slot] = value;
        if (size * 2 > keys.length) {
            IntMap<V> old = copy();
            keys = new int[keys.length * 2];
            values = new Object[keys.length];
            size = 0;
            old.forEach(this::put);
        }
    }

    public void remove(int key) {
        int slot = slot(key);
        if (values[slot] == null) {
            return;
        }
        values[slot] = null;
        size--;
        int mask = keys.length - 1;
        for (int i = (slot + 1) & mask; values[i] != null; i = (i + 1) & mask) {
            Object displaced = values[i];
            values[i] = null;
            int home = slot(keys[i]);
            keys[home] = keys[i];
            values[home] = displaced;
        }
    }

    public int size() {
        return size;
    }

    /** Returns the keys in ascending order. */
    public List<Integer> keys() {
        return IntStream.range(0, keys.length)
                .filter(i -> values[i] != null)
                .mapToObj(i -> keys[i])
                .sorted()
                .toList();
    }

    /** Visits the entries in ascending order of their keys, but not one that was removed meanwhile. */
    public void forEach(BiConsumer<Integer, V> action) {
        for (int key : keys()) {
            V value = get(key);
            if (value != null) {
                action.accept(key, value);
            }
        }
    }

    public IntMap<V> copy() {
        IntMap<V> copy = new IntMap<>();
        copy.keys = keys.clone();
        copy.values = values.clone();
        copy.size = size;
        return copy;
    }

    private int slot(int key) {
        int mask = keys.length - 1;
        int slot = ((key * 0x9E3779B9) >>> 12) & mask;
        while (values[slot] != null && keys[slot] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
