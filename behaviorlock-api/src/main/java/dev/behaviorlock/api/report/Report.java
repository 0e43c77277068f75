package dev.behaviorlock.api.report;

import dev.behaviorlock.api.Notice;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * What began to behave differently: one comparison for each phase and, in a review, for each package. It gives
 * observations, and never calls a package safe or malicious.
 *
 * @param title what was compared, where the comparisons do not say so
 * @param comparisons the comparisons
 * @param packages for a review, every changed package
 * @param notes what else the reader should know, such as how to accept a change
 * @param acceptCommand the command that accepts a package's findings once the package's name is appended, such as
 *     {@code behaviorlock accept --base main --head HEAD}
 * @param unreviewedLockfiles the paths of lockfiles that changed too, and that the review was not asked to read
 */
@Value.Builder
public record Report(
        Optional<Notice> title,
        List<Comparison> comparisons,
        List<PackageChange> packages,
        List<Notice> notes,
        Optional<String> acceptCommand,
        List<String> unreviewedLockfiles) {
    public Report {
        comparisons = List.copyOf(comparisons);
        packages = List.copyOf(packages);
        notes = List.copyOf(notes);
        unreviewedLockfiles = List.copyOf(unreviewedLockfiles);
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

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds a {@link Report}. */
    public static final class Builder extends ReportBuilder {
        Builder() {}
    }
}
