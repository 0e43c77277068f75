package dev.behaviorlock.npm.observe;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.concurrent.Parallel;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.exercise.Exercise;
import dev.behaviorlock.npm.exercise.Origins;
import dev.behaviorlock.npm.source.SourceEvidence;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two versions of a package, observed in one phase and compared. Diffs and reviews both come here.
 *
 * @param baseline the old version, if there is one and it was needed
 */
public record PairObservation(Observed candidate, Optional<Observed> baseline, Comparison comparison) {
    /** Observes the old version, and gives nothing if it cannot be had. */
    public interface OldVersion {
        /** The origins are what it is asked to explain. Without them it runs all its steps. */
        Optional<Observed> observe(Exercise.Role role, @Nullable Origins origins);
    }

    /**
     * Observes the new version, and as much of the old one as the result depends on.
     *
     * @param oldVersion null for a package that has none
     * @param bothWhole whether all of the old version is observed even when the new one does nothing that needs comparing
     */
    public static PairObservation of(
            PhaseDefinition phase,
            Supplier<Observed> newVersion,
            @Nullable OldVersion oldVersion,
            boolean bothWhole,
            ProfileComparer comparer) {
        if (oldVersion == null) {
            return compared(newVersion.get(), Optional.empty(), comparer);
        }
        if (phase.comparesCode() && !bothWhole) {
            return inStages(newVersion.get(), oldVersion, comparer);
        }
        List<Supplier<Optional<Observed>>> sides =
                List.of(() -> Optional.of(newVersion.get()), () -> oldVersion.observe(Exercise.Role.ALL_OF_OLD, null));
        List<Optional<Observed>> observed = Parallel.map(sides, sides.size(), Supplier::get);
        PairObservation whole = compared(observed.get(0).orElseThrow(), observed.get(1), comparer);
        return phase.comparesCode()
                        && whole.count(ReviewLevel.HIGH) > 0
                        && whole.comparison.baseline().isPresent()
                ? whole.orBetter(
                        aimed(whole.candidate, originsOf(whole.candidate, whole.comparison), oldVersion, comparer))
                : whole;
    }

    private static PairObservation compared(Observed candidate, Optional<Observed> baseline, ProfileComparer comparer) {
        Profile old = baseline.map(Observed::profile).orElse(null);
        if (old == null
                || old.isComplete()
                || old.capture().outcome() == RunOutcome.CANCELLED
                || !candidate.profile().isComplete()) {
            return new PairObservation(candidate, baseline, candidate.against(baseline.orElse(null), comparer));
        }
        // How far the old version got differs from run to run, so none of it is used. That reports more, never less.
        String detail = old.capture().outcomeDetail();
        Object cause = detail.isEmpty() ? old.coverage().gaps() : detail;
        return new PairObservation(
                candidate, baseline, lacking(candidate.against(null, comparer), old.subject(), cause));
    }

    /** Returns a comparison with nothing, which says why the old version is not in it. */
    public static Comparison lacking(Comparison alone, Subject old, Object cause) {
        Notice unobserved = NoticeKind.OLD_VERSION_NOT_OBSERVED.of(old, cause);
        return alone.toBuilder()
                .limitations(alone.limitations().stream()
                        .map(notice -> notice.is(NoticeKind.NO_OLD_VERSION) ? unobserved : notice)
                        .toList())
                .build();
    }

    /** Tries without the old version, then with its counterparts of the code that acted, and then with all of it. */
    private static PairObservation inStages(Observed candidate, OldVersion oldVersion, ProfileComparer comparer) {
        Comparison alone = candidate.against(null, comparer);
        if (candidate.profile().isComplete()
                && stepsToRepeat(candidate).isEmpty()
                && unexplained(alone).findAny().isEmpty()) {
            return new PairObservation(candidate, Optional.empty(), withoutOldVersion(alone));
        }
        Origins origins = originsOf(candidate, alone);
        PairObservation aimed = aimed(candidate, origins, oldVersion, comparer);
        boolean isFinal = aimed.comparison.baseline().isEmpty()
                || !aimed.comparison.isComplete()
                || aimed.count(ReviewLevel.MEDIUM) == 0;
        if (aimed.baseline.isPresent() && isFinal) {
            return aimed;
        }
        // Only a finding that blocks is worth the steps in which the new version did not show it.
        Origins steps = aimed.count(ReviewLevel.HIGH) > 0 ? null : origins;
        return compared(candidate, oldVersion.observe(Exercise.Role.ALL_OF_OLD, steps), comparer)
                .orBetter(aimed);
    }

    private static Origins originsOf(Observed candidate, Comparison comparison) {
        return SourceEvidence.origins(unexplained(comparison).toList(), stepsToRepeat(candidate), candidate.stored());
    }

    private static PairObservation aimed(
            Observed candidate, Origins origins, OldVersion oldVersion, ProfileComparer comparer) {
        PairObservation pair = compared(candidate, oldVersion.observe(Exercise.Role.OLD, origins), comparer);
        return pair.comparison.baseline().isEmpty()
                ? pair
                : new PairObservation(
                        candidate, pair.baseline, pair.comparison.limitedBy(NoticeKind.OLD_VERSION_PARTLY_RUN.of()));
    }

    /** All of a large old version does not fit in a budget, so its aimed run may have explained more. */
    private PairObservation orBetter(PairObservation aimed) {
        Comparator<PairObservation> byFindings = Comparator.comparing(
                        (PairObservation pair) -> pair.count(ReviewLevel.HIGH))
                .thenComparing(pair -> pair.count(ReviewLevel.MEDIUM));
        return aimed.comparison.isComplete() && byFindings.compare(aimed, this) < 0 ? aimed : this;
    }

    private long count(ReviewLevel least) {
        return unexplained(comparison)
                .filter(finding -> finding.reviewLevel().reaches(least))
                .count();
    }

    /** Copies the profiles with their evidence to a directory, as {@code baseline} and {@code candidate} with an infix. */
    public void keep(Path directory, String infix) {
        createDirectory(directory);
        String suffix = infix + ".profile.json";
        baseline.ifPresent(old -> Engine.store().copy(old.stored(), directory.resolve("baseline" + suffix)));
        Engine.store().copy(candidate.stored(), directory.resolve("candidate" + suffix));
    }

    /** Creates a directory for {@link #keep}, so that a caller can learn before any run that this fails. */
    public static void createDirectory(Path directory) {
        FileException.attempt("create the directory", directory, () -> Files.createDirectories(directory));
    }

    /** What the code diff found is new whatever the old version does. */
    private static Stream<Finding> unexplained(Comparison comparison) {
        return comparison.added().stream()
                .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.MEDIUM)
                        && !CodeBehaviors.isFromCodeDiff(finding.behavior()));
    }

    private static Comparison withoutOldVersion(Comparison alone) {
        return alone.toBuilder()
                .baselineSkipped(true)
                .limitations(alone.limitations().stream()
                        .filter(notice -> !notice.is(NoticeKind.NO_OLD_VERSION))
                        .toList())
                .build();
    }

    /** Only the old version can show that a step failed before too, or that an MCP server has lost a tool. */
    private static List<String> stepsToRepeat(Observed candidate) {
        return candidate.profile().capture().steps().stream()
                .filter(step -> !step.exitCode().equals(Optional.of(0))
                        || ExerciseStep.parse(step.script()).persona().equals(ExerciseStep.MCP))
                .map(StepRecord::script)
                .toList();
    }
}
