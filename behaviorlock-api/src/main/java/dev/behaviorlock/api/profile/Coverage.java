package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.value.Sorted;
import java.util.List;
import java.util.Map;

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
}
