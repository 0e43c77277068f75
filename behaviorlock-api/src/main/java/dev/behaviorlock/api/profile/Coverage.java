package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.value.Sorted;
import java.util.List;
import java.util.Map;
import org.immutables.value.Value;

/**
 * How much of the evidence the normalizer understood.
 *
 * @param complete false when the trace cannot stand for the whole run, as when a planned step never started
 * @param lines the number of trace lines
 * @param calls the number of system calls
 * @param unknownCalls how often each call that the normalizer does not know was made
 * @param unreadableLines the number of lines that were not understood
 * @param gaps each thing that could not be established
 */
@Value.Builder
public record Coverage(
        boolean complete,
        long lines,
        long calls,
        Map<String, Long> unknownCalls,
        long unreadableLines,
        List<Notice> gaps) {

    public Coverage {
        unknownCalls = Sorted.copyOf(unknownCalls);
        gaps = List.copyOf(gaps);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().lines(0).calls(0).unreadableLines(0).complete(true);
    }

    /** Builds a {@link Coverage}. */
    public static final class Builder extends CoverageBuilder {
        Builder() {}
    }
}
