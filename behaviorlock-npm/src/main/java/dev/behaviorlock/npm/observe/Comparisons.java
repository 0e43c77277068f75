package dev.behaviorlock.npm.observe;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Observed;
import java.util.Optional;

/** Compares two sides of a phase, of which the old one need not always run. */
public final class Comparisons {
    private Comparisons() {}

    /**
     * Returns what a new version did, if none of it is worth running the old version for. Whatever that one did, the
     * result could then hold nothing above low but what the code diff found.
     */
    public static Optional<Comparison> withoutOldVersion(ProfileComparer comparer, Observed candidate) {
        if (!candidate.profile().isComplete()
                || !candidate.profile().capture().steps().stream()
                        .allMatch(step -> step.exitCode().equals(Optional.of(0)) && !mayHaveLostTools(step))) {
            return Optional.empty();
        }
        boolean quiet = comparer.compareProfiles(null, candidate.profile()).added().stream()
                .allMatch(finding -> !finding.reviewLevel().reaches(ReviewLevel.MEDIUM)
                        || CodeBehaviors.isFromCodeDiff(finding.behavior()));
        if (!quiet) {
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
