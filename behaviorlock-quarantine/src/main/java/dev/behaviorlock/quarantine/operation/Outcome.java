package dev.behaviorlock.quarantine.operation;

import dev.behaviorlock.api.value.Sorted;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.immutables.value.Value;

/**
 * What an operation found. Its status is the worst of its reasons, and passed when it has none.
 *
 * @param reasons why it failed or was blocked, and what a reader should notice although it passed
 * @param summary one line for a reader
 * @param details its findings as JSON values: strings, numbers, booleans, lists and maps
 */
@Value.Builder
public record Outcome(List<Reason> reasons, String summary, Map<String, Object> details) {
    /** Copies the values. */
    public Outcome {
        reasons = List.copyOf(reasons);
        details = Sorted.copyOf(details);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().summary("");
    }

    /** Returns the worst status of the reasons. */
    public Status status() {
        return reasons.stream()
                .map(Reason::status)
                .max(Comparator.naturalOrder())
                .orElse(Status.PASSED);
    }

    /** Builds an {@link Outcome}. */
    public static final class Builder extends OutcomeBuilder {
        Builder() {}
    }
}
