package dev.behaviorlock.trace.syntax;

import java.util.List;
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

    @SuppressWarnings("unchecked") // Only this method stores values.
    public void put(int key, V value) {
        int slot = slot(key);
        size += values[slot] == null ? 1 : 0;
        keys[slot] = key;
        values[slot] = value;
        if (size * 2 > keys.length) {
            int[] oldKeys = keys;
            @Nullable Object[] oldValues = values;
            keys = new int[oldKeys.length * 2];
            values = new Object[oldKeys.length * 2];
            size = 0;
            for (int i = 0; i < oldKeys.length; i++) {
                Object old = oldValues[i];
                if (old != null) {
                    put(oldKeys[i], (V) old);
                }
            }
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
