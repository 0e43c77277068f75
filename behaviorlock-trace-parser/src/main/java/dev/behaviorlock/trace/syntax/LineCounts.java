package dev.behaviorlock.trace.syntax;

import java.util.Map;
import java.util.TreeMap;

/** What a cursor met on its way through a file. */
public final class LineCounts {
    private static final int MAX_UNKNOWN_NAMES = 256;

    public long calls;

    /** The lines that were not understood, or that began as a call and could not be read to their end. */
    public long unreadable;

    /** The last line if it is cut, or 0. */
    public long cutLine;

    /** Whether the trace has calls that nobody selects, and so must also show how its processes end. */
    public boolean unfiltered;

    /** How often each call was made that the parser does not know. */
    public final Map<String, Long> unknown = new TreeMap<>();

    long known;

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
}
