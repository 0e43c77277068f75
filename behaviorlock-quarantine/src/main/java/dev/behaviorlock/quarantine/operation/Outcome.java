package dev.behaviorlock.quarantine.operation;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What an operation found. Its status is the worst of its reasons, and passed when it has none. */
public final class Outcome {
    private final List<Reason> reasons;
    private final String summary;
    private final Map<String, Object> details;

    private Outcome(Builder builder) {
        this.reasons = List.copyOf(builder.reasons);
        this.summary = builder.summary;
        this.details = Collections.unmodifiableMap(new TreeMap<>(builder.details));
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns why it failed or was blocked, and what a reader should notice although it passed. */
    public List<Reason> reasons() {
        return reasons;
    }

    /** Returns one line for a reader. */
    public String summary() {
        return summary;
    }

    /** Returns its findings as JSON values: strings, numbers, booleans, lists and maps. */
    public Map<String, Object> details() {
        return details;
    }

    /** Returns the worst status of the reasons. */
    public Status status() {
        return reasons.stream()
                .map(Reason::status)
                .max(Comparator.naturalOrder())
                .orElse(Status.PASSED);
    }

    private List<?> values() {
        return Arrays.<Object>asList(reasons, summary, details);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Outcome that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Outcome" + values();
    }

    /** Builds an {@link Outcome}. */
    public static final class Builder {
        private List<Reason> reasons = List.of();
        private String summary = "";
        private Map<String, Object> details = Map.of();

        private Builder() {}

        /** Sets {@link Outcome#reasons()}. */
        public Builder reasons(List<Reason> reasons) {
            this.reasons = reasons;
            return this;
        }

        /** Sets {@link Outcome#summary()}. */
        public Builder summary(String summary) {
            this.summary = summary;
            return this;
        }

        /** Sets {@link Outcome#details()}. */
        public Builder details(Map<String, Object> details) {
            this.details = details;
            return this;
        }

        /** Returns the immutable value. */
        public Outcome build() {
            return new Outcome(this);
        }
    }
}
