package dev.behaviorlock.api.report;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.phase.Traces;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.immutables.value.Value;

/**
 * What began to behave differently: one comparison for each phase and, in a review, for each package. It gives
 * observations, and never calls a package safe or malicious.
 *
 * @param title what was compared, where the comparisons do not say so
 * @param comparisons the comparisons
 * @param packages for a review, every changed package
 * @param publications who released each updated package of a registry, and when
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
        List<Publication> publications,
        List<Notice> notes,
        Optional<String> acceptCommand,
        List<String> unreviewedLockfiles) {
    public Report {
        comparisons = List.copyOf(comparisons);
        packages = List.copyOf(packages);
        publications = List.copyOf(publications);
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

    /** Returns what a gate should decide by. */
    public Verdict verdict() {
        return verdict(ReviewLevel.HIGH);
    }

    /** Returns the verdict for a caller who also wants a review of findings from a lower level on. */
    public Verdict verdict(ReviewLevel threshold) {
        ReviewLevel highest = highestReviewLevel();
        if (!isComplete()) {
            return Verdict.INCOMPLETE;
        }
        if (highest.reaches(ReviewLevel.HIGH) || highest.reaches(threshold)) {
            return Verdict.NEEDS_REVIEW;
        }
        if (!isObserved()) {
            return Verdict.NOT_OBSERVED;
        }
        if (highest == ReviewLevel.MEDIUM) {
            return Verdict.WORTH_A_LOOK;
        }
        boolean acceptsFindings = added().stream()
                .filter(finding -> finding.waiver().isEmpty())
                .flatMap(finding -> finding.acceptance().stream())
                .anyMatch(acceptance -> acceptance != Acceptance.BASE);
        return acceptsFindings ? Verdict.ACCEPTED : Verdict.QUIET;
    }

    /** Returns why the report is incomplete, if it is. Of several reasons it gives one that a retry cannot cure, if there is one. */
    public Optional<FailureReason> failureReason() {
        Stream<FailureReason> ofPackages = packages.stream()
                .filter(change -> change.status() == ChangeStatus.FAILED)
                .map(change -> change.failureReason().orElse(FailureReason.INCOMPLETE_RUN));
        return Stream.concat(ofPackages, comparisons.stream().flatMap(each -> each.failureReason().stream()))
                .min(Comparator.comparing(FailureReason::isRetryable));
    }

    /** Returns false when something changed and the report rests on no observation of it, as in static mode. */
    public boolean isObserved() {
        List<Profile> runs = comparisons.stream()
                .map(Comparison::candidate)
                .filter(profile -> profile.capture().provenance() != Provenance.STATIC)
                .toList();
        if (!runs.isEmpty()) {
            return !runs.stream().allMatch(Traces::foundNothingToLoad);
        }
        if (packages.isEmpty()) {
            return comparisons.isEmpty() && unreviewedLockfiles.isEmpty();
        }
        // A package without a script has nothing to run, and one that was removed leaves nothing to observe.
        List<SkipReason> skipped = packages.stream()
                .flatMap(change -> change.skipReason().stream())
                .toList();
        return !skipped.contains(SkipReason.STATIC_MODE)
                && (skipped.size() < packages.size() || skipped.stream().allMatch(SkipReason.REMOVED::equals));
    }

    /** Returns the highest level among the additions that are neither waived nor accepted. */
    public ReviewLevel highestReviewLevel() {
        return added().stream()
                .filter(Finding::isOpen)
                .map(Finding::reviewLevel)
                .max(Comparator.naturalOrder())
                .orElse(ReviewLevel.NONE);
    }

    /** Returns whether anything was added, even a low or waived finding. That is true of most updates: a gate wants {@link #verdict()}. */
    public boolean reviewRequired() {
        return comparisons.stream()
                .anyMatch(c -> !c.added().isEmpty() || !c.addedSequences().isEmpty());
    }

    /** Returns false when something could not be observed. The absence of a finding then means nothing. */
    public boolean isComplete() {
        return failureReason().isEmpty();
    }

    /** Returns the command line's exit code: 2 when incomplete, else 1 when the threshold is reached, else 0. */
    public int exitCode(ReviewLevel threshold) {
        return switch (verdict(threshold)) {
            case INCOMPLETE -> 2;
            // A threshold of critical or none lets a high finding pass.
            case NEEDS_REVIEW -> highestReviewLevel().reaches(threshold) ? 1 : 0;
            case NOT_OBSERVED, WORTH_A_LOOK, ACCEPTED, QUIET -> 0;
        };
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
