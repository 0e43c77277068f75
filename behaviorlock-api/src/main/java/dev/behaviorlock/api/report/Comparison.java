package dev.behaviorlock.api.report;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.api.profile.Verification;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The difference between two profiles of one phase. */
public final class Comparison {
    private final @Nullable Profile baseline;
    private final Profile candidate;
    private final @Nullable Verification baselineVerification;
    private final @Nullable Verification candidateVerification;
    private final List<Finding> added;
    private final List<Behavior> removed;
    private final List<Finding> unchanged;
    private final List<Sequence> addedSequences;
    private final List<Sequence> removedSequences;
    private final List<Notice> limitations;
    private final @Nullable Receipt receipt;
    private final boolean baselineSkipped;

    private Comparison(Builder builder) {
        this.baseline = builder.baseline;
        this.candidate = Objects.requireNonNull(builder.candidate, "candidate");
        this.baselineVerification = builder.baselineVerification;
        this.candidateVerification = builder.candidateVerification;
        this.added = List.copyOf(builder.added);
        this.removed = List.copyOf(builder.removed);
        this.unchanged = List.copyOf(builder.unchanged);
        this.addedSequences = List.copyOf(builder.addedSequences);
        this.removedSequences = List.copyOf(builder.removedSequences);
        this.limitations = List.copyOf(builder.limitations);
        this.receipt = builder.receipt;
        this.baselineSkipped = builder.baselineSkipped;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the old side; empty for a package that is new, or when it was {@linkplain #baselineSkipped() skipped}. */
    public Optional<Profile> baseline() {
        return Optional.ofNullable(baseline);
    }

    /** Returns the new side. */
    public Profile candidate() {
        return candidate;
    }

    /** Returns the checks that a stored old side passed. */
    public Optional<Verification> baselineVerification() {
        return Optional.ofNullable(baselineVerification);
    }

    /** Returns the checks that a stored new side passed. */
    public Optional<Verification> candidateVerification() {
        return Optional.ofNullable(candidateVerification);
    }

    /** Returns what only the new side did, highest level first, waived findings included. */
    public List<Finding> added() {
        return added;
    }

    /** Returns what only the old side did. */
    public List<Behavior> removed() {
        return removed;
    }

    /** Returns the high and critical behaviors of both sides. They never count towards a threshold. */
    public List<Finding> unchanged() {
        return unchanged;
    }

    /** Returns the sequences of the new side alone. */
    public List<Sequence> addedSequences() {
        return addedSequences;
    }

    /** Returns the sequences of the old side alone. */
    public List<Sequence> removedSequences() {
        return removedSequences;
    }

    /** Returns what this comparison cannot show. */
    public List<Notice> limitations() {
        return limitations;
    }

    /** Returns this comparison with one more limitation. */
    public Comparison limitedBy(Notice limitation) {
        return toBuilder()
                .limitations(Stream.concat(limitations().stream(), Stream.of(limitation))
                        .toList())
                .build();
    }

    /** Returns the phase of both sides. */
    public Phase phase() {
        return candidate.capture().phase();
    }

    /**
     * Returns whether both sides are {@linkplain Profile#isComplete() complete}, and a caller's driver ran to its end on at
     * least one. A driver that fails on every side is broken, and that both did the same then means nothing.
     */
    public boolean isComplete() {
        boolean brokenDriver = driverFailed(candidate) && (baseline == null || driverFailed(baseline));
        return candidate.isComplete() && (baseline == null || baseline.isComplete()) && !brokenDriver;
    }

    private static boolean driverFailed(Profile side) {
        return side.capture().phase().equals(Phase.DRIVER)
                && side.capture().steps().stream()
                        .anyMatch(step -> step.observed() && !step.exitCode().equals(Optional.of(0)));
    }

    /** Returns how much of the package's changed code ran; empty when the code was not compared. */
    public Optional<Receipt> receipt() {
        return Optional.ofNullable(receipt);
    }

    /** Returns whether there is an old version that was not run, because the new one did nothing that needs comparing. {@link #added()} then holds all that the new version did, which the old one may have done too. */
    public boolean baselineSkipped() {
        return baselineSkipped;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .baseline(baseline)
                .candidate(candidate)
                .baselineVerification(baselineVerification)
                .candidateVerification(candidateVerification)
                .added(added)
                .removed(removed)
                .unchanged(unchanged)
                .addedSequences(addedSequences)
                .removedSequences(removedSequences)
                .limitations(limitations)
                .receipt(receipt)
                .baselineSkipped(baselineSkipped);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                baseline,
                candidate,
                baselineVerification,
                candidateVerification,
                added,
                removed,
                unchanged,
                addedSequences,
                removedSequences,
                limitations,
                receipt,
                baselineSkipped);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Comparison that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Comparison" + values();
    }

    /** Builds a {@link Comparison}. */
    public static final class Builder {
        private @Nullable Profile baseline;
        private @Nullable Profile candidate;
        private @Nullable Verification baselineVerification;
        private @Nullable Verification candidateVerification;
        private List<Finding> added = List.of();
        private List<Behavior> removed = List.of();
        private List<Finding> unchanged = List.of();
        private List<Sequence> addedSequences = List.of();
        private List<Sequence> removedSequences = List.of();
        private List<Notice> limitations = List.of();
        private @Nullable Receipt receipt;
        private boolean baselineSkipped;

        private Builder() {}

        /** Sets {@link Comparison#baseline()}. */
        public Builder baseline(@Nullable Profile baseline) {
            this.baseline = baseline;
            return this;
        }

        /** Sets {@link Comparison#candidate()}. Required. */
        public Builder candidate(Profile candidate) {
            this.candidate = candidate;
            return this;
        }

        /** Sets {@link Comparison#baselineVerification()}. */
        public Builder baselineVerification(@Nullable Verification baselineVerification) {
            this.baselineVerification = baselineVerification;
            return this;
        }

        /** Sets {@link Comparison#candidateVerification()}. */
        public Builder candidateVerification(@Nullable Verification candidateVerification) {
            this.candidateVerification = candidateVerification;
            return this;
        }

        /** Sets {@link Comparison#added()}. */
        public Builder added(List<Finding> added) {
            this.added = added;
            return this;
        }

        /** Sets {@link Comparison#removed()}. */
        public Builder removed(List<Behavior> removed) {
            this.removed = removed;
            return this;
        }

        /** Sets {@link Comparison#unchanged()}. */
        public Builder unchanged(List<Finding> unchanged) {
            this.unchanged = unchanged;
            return this;
        }

        /** Sets {@link Comparison#addedSequences()}. */
        public Builder addedSequences(List<Sequence> addedSequences) {
            this.addedSequences = addedSequences;
            return this;
        }

        /** Sets {@link Comparison#removedSequences()}. */
        public Builder removedSequences(List<Sequence> removedSequences) {
            this.removedSequences = removedSequences;
            return this;
        }

        /** Sets {@link Comparison#limitations()}. */
        public Builder limitations(List<Notice> limitations) {
            this.limitations = limitations;
            return this;
        }

        /** Sets {@link Comparison#receipt()}. */
        public Builder receipt(@Nullable Receipt receipt) {
            this.receipt = receipt;
            return this;
        }

        /** Sets {@link Comparison#baselineSkipped()}. */
        public Builder baselineSkipped(boolean baselineSkipped) {
            this.baselineSkipped = baselineSkipped;
            return this;
        }

        /** Returns the immutable value. */
        public Comparison build() {
            return new Comparison(this);
        }
    }
}
