package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.phase.ExerciseStep;
import java.util.List;
import java.util.Set;

/**
 * Where the new version did what the old one is asked to explain. Package code can forge the places, but they only choose
 * which of the old version's code runs first.
 *
 * @param steps the names of the steps in which it acted
 * @param places in its files, as {@code PATH:LINE:COLUMN}: the functions that were called, and the lines that acted
 */
public record Origins(Set<String> steps, List<String> places) {
    boolean include(Persona persona) {
        return steps.stream()
                .anyMatch(step -> ExerciseStep.parse(step).persona().equals(persona.id()));
    }

    /** The old version has no additions, and does in its forced step what those did. */
    boolean include(DriverPlan plan) {
        return steps.stream()
                .map(step -> step.replace(ExerciseStep.ADDITIONS, ExerciseStep.EVERYTHING))
                .anyMatch(plan.script()::equals);
    }
}
