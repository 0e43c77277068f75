package dev.behaviorlock.trace.state;

import dev.behaviorlock.trace.syntax.IntMap;
import org.jspecify.annotations.Nullable;

/** A descriptor table, which tasks may share. An entry is a path, a socket, or {@link #NO_FILE}. */
public final class Descriptors {
    /** An open descriptor with no path, such as a pipe or an anonymous memory file. */
    public static final Object NO_FILE = new Object();

    /** Far above the sandbox's limit. Higher descriptors stay unknown, which bounds what a fork has to copy. */
    private static final int MAX_TRACKED = 8192;

    private final IntMap<Object> open;
    private final IntMap<Boolean> closeOnExec;

    public Descriptors() {
        this(new IntMap<>(), new IntMap<>());
    }

    private Descriptors(IntMap<Object> open, IntMap<Boolean> closeOnExec) {
        this.open = open;
        this.closeOnExec = closeOnExec;
    }

    public @Nullable Object get(int descriptor) {
        return open.get(descriptor);
    }

    public @Nullable String path(int descriptor) {
        return open.get(descriptor) instanceof String path ? path : null;
    }

    public void set(int descriptor, @Nullable Object what, boolean closesOnExec) {
        if (what == null) {
            open.remove(descriptor);
            closeOnExec.remove(descriptor);
        } else if (descriptor >= 0 && descriptor < MAX_TRACKED) {
            open.put(descriptor, what);
            closeOnExec.put(descriptor, closesOnExec);
        }
    }

    public void closeOnExec(int descriptor, boolean closes) {
        set(descriptor, get(descriptor), closes);
    }

    public void closeRange(long first, long last, boolean onExec) {
        for (int descriptor : open.keys()) {
            if (descriptor >= first && descriptor <= last) {
                set(descriptor, onExec ? get(descriptor) : null, true);
            }
        }
    }

    public void moved(String from, String to) {
        for (int descriptor : open.keys()) {
            String path = path(descriptor);
            if (path != null && Paths.isWithin(path, from)) {
                open.put(descriptor, to + path.substring(from.length()));
            }
        }
    }

    public Descriptors copy() {
        return new Descriptors(open.copy(), closeOnExec.copy());
    }

    public Descriptors afterExec() {
        Descriptors kept = new Descriptors();
        for (int descriptor : open.keys()) {
            if (Boolean.FALSE.equals(closeOnExec.get(descriptor))) {
                kept.set(descriptor, open.get(descriptor), false);
            }
        }
        return kept;
    }
}
