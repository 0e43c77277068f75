package dev.behaviorlock.npm.observe;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.exercise.Exercise;
import java.util.Optional;
import java.util.function.Function;

/** Compares two exercised versions, and runs no more of the old one than the result depends on. */
public final class Comparisons {
    private Comparisons() {}

    /**
     * Tries without the old version, then with the code that was replaced, then with all of it. More of the old version
     * can only explain more, so the first comparison that leaves nothing to explain is the result.
     *
     * @param oldVersion observes it in a role, and gives nothing if it cannot be had
     */
    public static Comparison inStages(
            ProfileComparer comparer, Observed candidate, Function<Exercise.Role, Optional<Observed>> oldVersion) {
        return withoutOldVersion(comparer, candidate)
                .or(() -> oldVersion
                        .apply(Exercise.Role.OLD)
                        .map(old -> candidate.against(old, comparer))
                        .filter(aimed ->
                                !candidate.profile().isComplete() || (aimed.isComplete() && isExplained(aimed))))
                .orElseGet(() -> candidate.against(
                        oldVersion.apply(Exercise.Role.ALL_OF_OLD).orElse(null), comparer));
    }

    /** What the code diff found is new whatever the old version does. */
    private static boolean isExplained(Comparison comparison) {
        return comparison.added().stream()
                .allMatch(finding -> !finding.reviewLevel().reaches(ReviewLevel.MEDIUM)
                        || CodeBehaviors.isFromCodeDiff(finding.behavior()));
    }

    private static Optional<Comparison> withoutOldVersion(ProfileComparer comparer, Observed candidate) {
        if (!candidate.profile().isComplete()
                || !candidate.profile().capture().steps().stream()
                        .allMatch(step -> step.exitCode().equals(Optional.of(0)) && !mayHaveLostTools(step))) {
            return Optional.empty();
        }
        if (!isExplained(comparer.compareProfiles(null, candidate.profile()))) {
            return Optional.empty();
        }
        Comparison alone = candidate.against(null, comparer);
        return Optional.of(alone.toBuilder()
                .baselineSkipped(true)
                .limitations(alone.limitations().stream()
                        .filter(sentence -> !sentence.startsWith("There is no earlier version"))
                        .toList())
                .build());
    }

    /** Only the old version of an MCP server can show that a tool is gone. */
    private static boolean mayHaveLostTools(StepRecord step) {
        return ExerciseStep.parse(step.script()).persona().equals(ExerciseStep.MCP);
    }
}
