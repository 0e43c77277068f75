package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Notice;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How much of the evidence the normalizer understood. */
public final class Coverage {
    private final long lines;
    private final long calls;
    private final Map<String, Long> unknownCalls;
    private final long unreadableLines;
    private final List<Notice> gaps;
    private final boolean complete;

    private Coverage(Builder builder) {
        this.lines = builder.lines;
        this.calls = builder.calls;
        this.unknownCalls = Collections.unmodifiableMap(new TreeMap<>(builder.unknownCalls));
        this.unreadableLines = builder.unreadableLines;
        this.gaps = List.copyOf(builder.gaps);
        this.complete = builder.complete;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the number of trace lines. */
    public long lines() {
        return lines;
    }

    /** Returns the number of system calls. */
    public long calls() {
        return calls;
    }

    /** Returns how often each call that the normalizer does not know was made. */
    public Map<String, Long> unknownCalls() {
        return unknownCalls;
    }

    /** Returns the number of lines that were not understood. */
    public long unreadableLines() {
        return unreadableLines;
    }

    /** Returns each thing that could not be established. */
    public List<Notice> gaps() {
        return gaps;
    }

    /** Returns false when the trace cannot stand for the whole run, as when a planned step never started. */
    public boolean complete() {
        return complete;
    }

    private List<?> values() {
        return Arrays.<Object>asList(lines, calls, unknownCalls, unreadableLines, gaps, complete);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Coverage that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Coverage" + values();
    }

    /** Builds a {@link Coverage}. */
    public static final class Builder {
        private long lines;
        private long calls;
        private Map<String, Long> unknownCalls = Map.of();
        private long unreadableLines;
        private List<Notice> gaps = List.of();
        private boolean complete = true;

        private Builder() {}

        /** Sets {@link Coverage#lines()}. */
        public Builder lines(long lines) {
            this.lines = lines;
            return this;
        }

        /** Sets {@link Coverage#calls()}. */
        public Builder calls(long calls) {
            this.calls = calls;
            return this;
        }

        /** Sets {@link Coverage#unknownCalls()}. */
        public Builder unknownCalls(Map<String, Long> unknownCalls) {
            this.unknownCalls = unknownCalls;
            return this;
        }

        /** Sets {@link Coverage#unreadableLines()}. */
        public Builder unreadableLines(long unreadableLines) {
            this.unreadableLines = unreadableLines;
            return this;
        }

        /** Sets {@link Coverage#gaps()}. */
        public Builder gaps(List<Notice> gaps) {
            this.gaps = gaps;
            return this;
        }

        /** Sets {@link Coverage#complete()}. */
        public Builder complete(boolean complete) {
            this.complete = complete;
            return this;
        }

        /** Returns the immutable value. */
        public Coverage build() {
            return new Coverage(this);
        }
    }
}
