package dev.behaviorlock.trace.state;

import dev.behaviorlock.trace.syntax.Limit;

/** What the run did to each path that it wrote, in eight bytes a path: a build makes very many temporary files. */
public final class PathMarks {
    public static final int WRITTEN = 1;

    /** Created the way {@code mkstemp} and {@code mkdtemp} create a name. */
    public static final int GENERATED = 2;

    /** Named after the process that created it. */
    public static final int NUMBERED = 4;

    /** Put in place by a rename, with everything below it. */
    public static final int MOVED = 8;

    private static final long FLAGS = 15;

    private long[] slots = new long[256];
    private int size;

    public void mark(String path, int flags) {
        long key = key(path, path.length());
        int slot = slot(slots, key);
        size += slots[slot] == 0 ? 1 : 0;
        slots[slot] |= key | flags;
        Limit.WRITTEN_PATHS.check(size);
        if (size > slots.length / 4 * 3) {
            long[] larger = new long[slots.length * 2];
            for (long entry : slots) {
                if (entry != 0) {
                    larger[slot(larger, entry & ~FLAGS)] = entry;
                }
            }
            slots = larger;
        }
    }

    /** Returns the marks of the path made of the first {@code length} characters. */
    public int of(String path, int length) {
        return size == 0 ? 0 : (int) (slots[slot(slots, key(path, length))] & FLAGS);
    }

    public boolean wasWritten(String path) {
        for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
            if ((of(path, end) & MOVED) != 0) {
                return true;
            }
        }
        return of(path, path.length()) != 0;
    }

    private static long key(String path, int length) {
        long hash = length;
        for (int i = 0; i < length; i++) {
            hash = (Long.rotateLeft(hash, 23) ^ path.charAt(i)) * 0x9E3779B97F4A7C15L;
        }
        return hash & ~FLAGS;
    }

    private static int slot(long[] table, long key) {
        int slot = (int) (key >>> 36) & (table.length - 1);
        while (table[slot] != 0 && (table[slot] & ~FLAGS) != key) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }
}
