package dev.behaviorlock.trace.syntax;

import java.util.Map;
import java.util.TreeMap;

/** What a cursor met on its way through a file. */
public final class Tally {
    private static final int MAX_UNKNOWN_NAMES = 256;

    long calls;
    long known;
    long unreadable;
    long cutLine;
    private boolean unfiltered;
    private final Map<String, Long> unknown = new TreeMap<>();

    void count(Syscall call) {
        calls++;
        if (call.kind() == Syscall.Kind.UNKNOWN) {
            boolean room = unknown.size() < MAX_UNKNOWN_NAMES || unknown.containsKey(call.name());
            unknown.merge(room ? call.name() : "(other)", 1L, Long::sum);
        } else {
            known++;
            unfiltered = unfiltered || call.name().equals("set_tid_address");
        }
    }

    /** Counts a line that began as a call and could not be read to its end. */
    public void countUnreadable() {
        unreadable++;
    }

    public long calls() {
        return calls;
    }

    public long unreadable() {
        return unreadable;
    }

    public Map<String, Long> unknown() {
        return unknown;
    }

    /** Returns the last line if it is cut, or 0. */
    public long cutLine() {
        return cutLine;
    }

    /** Returns whether the trace has calls that nobody selects, and so must also show how its processes end. */
    public boolean unfiltered() {
        return unfiltered;
    }
}
