package dev.behaviorlock.npm.observe;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.exercise.Exercise;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Compares two exercised versions, and runs no more of the old one than the result depends on. */
public final class Comparisons {
    /** The replaced code hardly ever explains more than this, and trying it would take as long as the new version did. */
    private static final int MANY_FINDINGS = 100;

    private Comparisons() {}

    /**
     * Tries without the old version, then with its loads alone, with the code that was replaced, and with all of it. More of
     * the old version can only explain more, so the first comparison that leaves nothing to explain is the result.
     *
     * @param oldVersion observes it in a role, and gives nothing if it cannot be had
     */
    public static Comparison inStages(
            ProfileComparer comparer, Observed candidate, Function<Exercise.Role, Optional<Observed>> oldVersion) {
        Function<Exercise.Role, Optional<Comparison>> against =
                role -> oldVersion.apply(role).map(old -> candidate.against(old, comparer));
        Supplier<Comparison> againstAll = () ->
                candidate.against(oldVersion.apply(Exercise.Role.ALL_OF_OLD).orElse(null), comparer);
        if (wentAsPlanned(candidate.profile())) {
            Comparison alone = candidate.against(null, comparer);
            if (isExplained(alone)) {
                return withoutOldVersion(alone);
            }
            if (unexplained(alone).allMatch(Comparisons::mayComeFromLoad)) {
                Optional<Comparison> loaded =
                        against.apply(Exercise.Role.LOADS_OF_OLD).filter(Comparisons::isSettled);
                if (loaded.isPresent()) {
                    return loaded.get().limitedBy(NoticeKind.OLD_VERSION_ONLY_LOADED.of());
                }
            } else if (unexplained(alone).count() > MANY_FINDINGS) {
                return againstAll.get();
            }
        }
        return against.apply(Exercise.Role.OLD)
                .filter(aimed -> !candidate.profile().isComplete() || isSettled(aimed))
                .orElseGet(againstAll);
    }

    private static boolean wentAsPlanned(Profile profile) {
        return profile.isComplete()
                && profile.capture().steps().stream()
                        .allMatch(step -> step.exitCode().equals(Optional.of(0)) && !mayHaveLostTools(step));
    }

    private static boolean isSettled(Comparison comparison) {
        return comparison.isComplete() && isExplained(comparison);
    }

    private static boolean isExplained(Comparison comparison) {
        return unexplained(comparison).findAny().isEmpty();
    }

    /** What the code diff found is new whatever the old version does. */
    private static Stream<Finding> unexplained(Comparison comparison) {
        return comparison.added().stream()
                .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.MEDIUM)
                        && !CodeBehaviors.isFromCodeDiff(finding.behavior()));
    }

    /** Package code can forge a trigger, which here only decides whether a stage is worth trying. */
    private static boolean mayComeFromLoad(Finding finding) {
        return finding.persona().isEmpty()
                && finding.trigger().stream()
                        .noneMatch(trigger -> trigger.involves(NoticeKind.TRIGGER_CALL)
                                || trigger.involves(NoticeKind.TRIGGER_UNNAMED_CALL));
    }

    private static Comparison withoutOldVersion(Comparison alone) {
        return alone.toBuilder()
                .baselineSkipped(true)
                .limitations(alone.limitations().stream()
                        .filter(notice -> !notice.is(NoticeKind.NO_OLD_VERSION))
                        .toList())
                .build();
    }

    /** Only the old version of an MCP server can show that a tool is gone. */
    private static boolean mayHaveLostTools(StepRecord step) {
        return ExerciseStep.parse(step.script()).persona().equals(ExerciseStep.MCP);
    }
}
