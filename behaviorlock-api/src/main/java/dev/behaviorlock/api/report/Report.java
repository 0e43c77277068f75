package dev.behaviorlock.api.report;

import dev.behaviorlock.api.Notice;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What began to behave differently: one comparison for each phase and, in a review, for each package. It gives
 * observations, never a verdict.
 */
public final class Report {
    private final @Nullable Notice title;
    private final List<Comparison> comparisons;
    private final List<PackageChange> packages;
    private final List<Notice> notes;
    private final @Nullable String acceptCommand;
    private final List<String> unreviewedLockfiles;

    private Report(Builder builder) {
        this.title = builder.title;
        this.comparisons = List.copyOf(builder.comparisons);
        this.packages = List.copyOf(builder.packages);
        this.notes = List.copyOf(builder.notes);
        this.acceptCommand = builder.acceptCommand;
        this.unreviewedLockfiles = List.copyOf(builder.unreviewedLockfiles);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns what was compared, when that is more than two versions of one package. */
    public Optional<Notice> title() {
        return Optional.ofNullable(title);
    }

    /** Returns the comparisons. */
    public List<Comparison> comparisons() {
        return comparisons;
    }

    /** Returns, for a review, every changed package. */
    public List<PackageChange> packages() {
        return packages;
    }

    /** Returns what else the reader should know, such as how to accept a change. */
    public List<Notice> notes() {
        return notes;
    }

    /** Returns the report of one comparison. */
    public static Report of(Comparison comparison) {
        return builder().comparisons(List.of(comparison)).build();
    }

    /** Returns the additions of every comparison, highest level first, waived findings included. */
    public List<Finding> added() {
        return comparisons.stream()
                .flatMap(comparison -> comparison.added().stream())
                .sorted(Comparator.comparing(Finding::reviewLevel).reversed())
                .toList();
    }

    /** Returns the highest level among the additions that are neither waived nor accepted. */
    public ReviewLevel highestReviewLevel() {
        return added().stream()
                .filter(Finding::isOpen)
                .map(Finding::reviewLevel)
                .max(Comparator.naturalOrder())
                .orElse(ReviewLevel.NONE);
    }

    /** Returns whether any behavior or sequence was added. */
    public boolean reviewRequired() {
        return comparisons.stream()
                .anyMatch(c -> !c.added().isEmpty() || !c.addedSequences().isEmpty());
    }

    /** Returns false when something could not be observed. The absence of a finding then means nothing. */
    public boolean isComplete() {
        return comparisons.stream().allMatch(Comparison::isComplete)
                && packages.stream().noneMatch(change -> change.status() == ChangeStatus.FAILED);
    }

    /** Returns the command line's exit code: 2 when incomplete, else 1 when the threshold is reached, else 0. */
    public int exitCode(ReviewLevel threshold) {
        if (!isComplete()) {
            return 2;
        }
        return highestReviewLevel().reaches(threshold) ? 1 : 0;
    }

    /** Returns the command that accepts a package's findings once the package's name is appended, such as {@code behaviorlock accept --base main --head HEAD}. */
    public Optional<String> acceptCommand() {
        return Optional.ofNullable(acceptCommand);
    }

    /** Returns the paths of lockfiles that changed too, and that the review was not asked to read. */
    public List<String> unreviewedLockfiles() {
        return unreviewedLockfiles;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .title(title)
                .comparisons(comparisons)
                .packages(packages)
                .notes(notes)
                .acceptCommand(acceptCommand)
                .unreviewedLockfiles(unreviewedLockfiles);
    }

    private List<?> values() {
        return Arrays.<Object>asList(title, comparisons, packages, notes, acceptCommand, unreviewedLockfiles);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Report that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Report" + values();
    }

    /** Builds a {@link Report}. */
    public static final class Builder {
        private @Nullable Notice title;
        private List<Comparison> comparisons = List.of();
        private List<PackageChange> packages = List.of();
        private List<Notice> notes = List.of();
        private @Nullable String acceptCommand;
        private List<String> unreviewedLockfiles = List.of();

        private Builder() {}

        /** Sets {@link Report#title()}. */
        public Builder title(@Nullable Notice title) {
            this.title = title;
            return this;
        }

        /** Sets {@link Report#comparisons()}. */
        public Builder comparisons(List<Comparison> comparisons) {
            this.comparisons = comparisons;
            return this;
        }

        /** Sets {@link Report#packages()}. */
        public Builder packages(List<PackageChange> packages) {
            this.packages = packages;
            return this;
        }

        /** Sets {@link Report#notes()}. */
        public Builder notes(List<Notice> notes) {
            this.notes = notes;
            return this;
        }

        /** Sets {@link Report#acceptCommand()}. */
        public Builder acceptCommand(@Nullable String acceptCommand) {
            this.acceptCommand = acceptCommand;
            return this;
        }

        /** Sets {@link Report#unreviewedLockfiles()}. */
        public Builder unreviewedLockfiles(List<String> unreviewedLockfiles) {
            this.unreviewedLockfiles = unreviewedLockfiles;
            return this;
        }

        /** Returns the immutable value. */
        public Report build() {
            return new Report(this);
        }
    }
}
