package dev.behaviorlock.trace.state;

import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.trace.syntax.IntMap;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A descriptor table, which tasks may share. An entry is a path, a socket, or {@link #NO_FILE}. */
public record Descriptors(IntMap<Object> open, BitSet closingOnExec) {
    /** An open descriptor with no path, such as a pipe or an anonymous memory file. */
    public static final Object NO_FILE = new Object();

    /** Far above the sandbox's limit. Higher descriptors stay unknown, which bounds what a fork has to copy. */
    private static final int MAX_TRACKED = 8192;

    public Descriptors() {
        this(new IntMap<>(), new BitSet());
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

        } else if (descriptor >= 0 && descriptor < MAX_TRACKED) {
            open.put(descriptor, what);
            closingOnExec.set(descriptor, closesOnExec);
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
        open.forEach((descriptor, what) -> {
            if (what instanceof String path && LinuxPaths.isWithin(path, from)) {
                open.put(descriptor, to + path.substring(from.length()));
            }
        });
    }

    public Descriptors copy() {
        return new Descriptors(open.copy(), (BitSet) closingOnExec.clone());
    }

    public Descriptors afterExec() {
        Descriptors kept = new Descriptors(open.copy(), new BitSet());
        closingOnExec.stream().forEach(kept.open::remove);
        return kept;
    }
}
