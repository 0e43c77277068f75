package dev.behaviorlock.rules;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Occurrence;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One occurrence of a behavior, with all that a rule may ask about it.
 *
 * @param folded the behavior without its {@link VaryingParts}, by which acts are told apart
 * @param path the unfolded target as a path, which means something only if {@link #isOnPath()}
 */
record JudgedAct(ObservedRun run, Behavior behavior, Behavior folded, Occurrence occurrence, PathSpellings path) {
    Digest id() {
        return folded.id();
    }

    ExerciseStep step() {
        return run.stepOf(occurrence.pid());
    }

    String owner() {
        return behavior.owner();
    }

    /** Returns the unfolded target. */
    String target() {
        return occurrence.target();
    }

    boolean is(BehaviorType type) {
        return behavior.type().equals(type);
    }

    boolean isAny(BehaviorType... types) {
        return List.of(types).contains(behavior.type());
    }

    boolean does(String operation) {
        return behavior.operation().equals(operation);
    }

    boolean has(String trait) {
        return behavior.traits().contains(trait);
    }

    /** Returns whether there is an old version, it lacks this very behavior, and it passes the test. */
    boolean isNewAndOldVersion(Predicate<ObservedRun> test) {
        return run.before()
                .filter(before -> !before.has(id()) && test.test(before))
                .isPresent();
    }

    /** Returns whether this behavior is new, and the old version had another that passes the test. */
    boolean hasPrecedent(Predicate<JudgedAct> test) {
        return isNewAndOldVersion(before -> before.acts().stream().anyMatch(test));
    }

    /** Returns the old version, if this act could stand in the place of another one of it. A cut act equals none. */
    Optional<ObservedRun> oldVersionWithoutIt() {
        return run.before().filter(before -> !before.has(id()) || has("cut"));
    }

    boolean startsFurtherProgram() {
        return is(BehaviorType.PROCESS_EXEC) && run.programs().isFurther(this);
    }

    boolean isUnresolved() {
        return has("unresolved") || (isOnPath() && target().startsWith("$UNKNOWN"));
    }

    boolean isOnNetwork() {
        return behavior.type().id().startsWith("network.");
    }

    /** Returns whether the target is a file's name, as opposed to a host, a variable or a manifest's text. */
    boolean isOnPath() {
        return behavior.type().id().startsWith("filesystem.")
                || is(BehaviorType.PROCESS_EXEC)
                || is(BehaviorType.PROCESS_MEMORY);
    }
}
