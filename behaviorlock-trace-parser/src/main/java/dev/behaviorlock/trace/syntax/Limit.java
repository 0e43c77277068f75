package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.api.BehaviorLockException;
import java.util.Locale;

/** The bounds that keep time and memory finite on any input. */
public enum Limit {
    TRACE_BYTES(16L << 30, "bytes of trace"),
    LINE_BYTES(16 << 20, "bytes in one line"),
    NESTING(64, "levels of nesting in one argument"),
    UNFINISHED_BYTES(32 << 20, "bytes of unfinished calls"),
    LEADING_LINES(10_000, "lines before the first system call"),
    TASKS(65_536, "live processes and threads"),
    OPEN_FILES(512, "generations of processes in per-process files"),
    LINKS(100_000, "symbolic links and moved files"),
    WRITTEN_PATHS(1_500_000, "written paths"),
    BEHAVIORS(100_000, "distinct behaviors"),
    OCCURRENCES(250_000, "kept occurrences"),
    KEPT_TEXT(32 << 20, "characters of distinct names and arguments"),
    /** With what is still kept past the three limits above. */
    ALL_TEXT(48 << 20, "characters of distinct names and arguments");

    private final long maximum;
    private final String unit;

    Limit(long maximum, String unit) {
        this.maximum = maximum;
        this.unit = unit;
    }

    public long maximum() {
        return maximum;
    }

    public void check(long amount) {
        if (amount > maximum) {
            throw new Exceeded(passed());
        }
    }

    /** Returns what an input has that passes this limit, such as "more than 64 levels of nesting in one argument". */
    public String passed() {
        return String.format(Locale.ROOT, "more than %,d %s", maximum, unit);
    }

    /** Thrown where the input and line are not known; whoever reads the lines adds them. */
    public static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Exceeded(String message) {
            super(message);
        }

        public BehaviorLockException at(String input, long line) {
            return new BehaviorLockException(input + " passes a limit at line " + line + ": " + getMessage()
                    + ". Trace a smaller part of the work.");
        }
    }
}
