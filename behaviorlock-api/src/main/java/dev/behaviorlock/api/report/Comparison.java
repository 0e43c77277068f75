package dev.behaviorlock.api.report;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.api.profile.Verification;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.immutables.value.Value;

/**
 * The difference between two profiles of one phase.
 *
 * @param baseline the old side; empty for a package that is new, or when it was skipped
 * @param candidate the new side
 * @param baselineVerification the checks that a stored old side passed
 * @param candidateVerification the checks that a stored new side passed
 * @param added what only the new side did, highest level first, waived findings included
 * @param removed what only the old side did
 * @param unchanged the high and critical behaviors of both sides. They never count towards a threshold
 * @param addedSequences the sequences of the new side alone
 * @param removedSequences the sequences of the old side alone
 * @param limitations what this comparison cannot show
 * @param receipt how much of the package's changed code ran; empty when the code was not compared
 * @param baselineResult the JSON text that the caller's driver or program returned on the old side. Observed code can forge it
 * @param candidateResult the same on the new side
 * @param baselineSkipped whether there is an old version that was not run, because the new one did nothing that needs
 *     comparing. {@code added} then holds all that the new version did, which the old one may have done too
 */
@Value.Builder
public record Comparison(
        Optional<Profile> baseline,
        Profile candidate,
        Optional<Verification> baselineVerification,
        Optional<Verification> candidateVerification,
        List<Finding> added,
        List<Behavior> removed,
        List<Finding> unchanged,
        List<Sequence> addedSequences,
        List<Sequence> removedSequences,
        List<Notice> limitations,
        Optional<Receipt> receipt,
        Optional<String> baselineResult,
        Optional<String> candidateResult,
        boolean baselineSkipped) {
    public Comparison {
        added = List.copyOf(added);
        removed = List.copyOf(removed);
        unchanged = List.copyOf(unchanged);
        addedSequences = List.copyOf(addedSequences);
        removedSequences = List.copyOf(removedSequences);
        limitations = List.copyOf(limitations);
    }

    /** Returns the phase of both sides. */
    public Phase phase() {
        return candidate.capture().phase();
    }

    /**
     * Returns whether both sides are {@linkplain Profile#isComplete() complete}, and a caller's driver or program ran to its end on at
     * least one. A driver that fails on every side is broken, and that both did the same then means nothing.
     */
    public boolean isComplete() {
        return failureReason().isEmpty();
    }

    /** Returns why it is not {@linkplain #isComplete() complete}, if it is not. */
    public Optional<FailureReason> failureReason() {
        List<Profile> sides =
                Stream.concat(Stream.of(candidate), baseline.stream()).toList();
        if (sides.stream().anyMatch(side -> side.capture().outcome() == RunOutcome.CANCELLED)) {
            return Optional.of(FailureReason.OUT_OF_TIME);
        }
        if (!sides.stream().allMatch(Profile::isComplete)) {
            return Optional.of(FailureReason.INCOMPLETE_RUN);
        }
        return sides.stream().allMatch(Comparison::driverFailed)
                ? Optional.of(FailureReason.BAD_INPUT)
                : Optional.empty();
    }

    private static boolean driverFailed(Profile side) {
        return List.of(Phase.DRIVER, Phase.PROGRAM).contains(side.capture().phase())
                && side.capture().steps().stream()
                        .anyMatch(step -> step.observed() && !step.exitCode().equals(Optional.of(0)));
    }

    /** Returns this comparison with one more limitation. */
    public Comparison limitedBy(Notice limitation) {
        return toBuilder().addLimitations(limitation).build();
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().baselineSkipped(false);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds a {@link Comparison}. */
    public static final class Builder extends ComparisonBuilder {
        Builder() {}
    }
}
