package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.common.json.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the driver does in one step.
 *
 * @param loads in order
 * @param files those whose planned functions are called and whose changed branches are forced
 * @param budget how much work the step may do, in the units of {@code bounds.cjs}
 */
record DriverPlan(String task, Pass pass, @Nullable Persona persona, List<Load> loads, List<String> files, int budget) {
    /** Which source runs, and how. */
    enum Pass {
        /** The package's own files. Only a function that the package gives out can be called. */
        PUBLISHED,
        /** The rewritten copies, in which every planned function can be called and branches count themselves. */
        COPIES,
        /** The same, and then the way to each changed branch that did not run is forced. */
        FORCED
    }

    /**
     * @param file its path in the package
     * @param format {@code cjs} or {@code esm}
     * @param how {@code main}, {@code module}, {@code command} or {@code script} for JavaScript that is started as the main
     *     module, or {@code program} for any other command
     */
    record Load(String file, String name, String format, String how) {}

    DriverPlan narrowed(String newTask, Predicate<Load> isLoaded, Predicate<String> isCalled) {
        return new DriverPlan(
                newTask,
                pass,
                persona,
                loads.stream().filter(isLoaded).toList(),
                files.stream().filter(isCalled).toList(),
                budget);
    }

    boolean isForAdditions() {
        return task.equals(ExerciseStep.ADDITIONS);
    }

    String script() {
        return new ExerciseStep(task, persona == null ? "" : persona.id(), pass == Pass.FORCED).script();
    }

    /** Returns the step as a report shows it. */
    String text() {
        return loads.size() + (loads.size() == 1 ? " file" : " files");
    }

    /**
     * Returns the plan as {@code main.cjs} reads it.
     *
     * @param root the package's directory in the sandbox, with a slash at its end
     * @param isUpdate whether some code is unchanged, so that a forced value has to be followed into it
     * @param additionsApart whether there is a step for what only a new export or subcommand leads to
     */
    byte[] json(String root, boolean isUpdate, boolean additionsApart) {
        Map<String, Object> plan = Json.members(this);
        plan.put("persona", persona == null ? "" : persona.id());
        plan.put("root", root);
        plan.put("calls", !task.equals(ExerciseStep.LOAD));
        plan.put("followsValues", isUpdate);
        plan.put(
                "alsoLoaded",
                persona == null && !task.equals(ExerciseStep.UNREACHED) && !task.equals(ExerciseStep.COMMAND));
        plan.put("additions", isForAdditions() ? "only" : additionsApart && persona == null ? "without" : "with");
        plan.put(
                "values",
                Json.object(
                        "text", ForcedArguments.TEXT,
                        "key", ForcedArguments.KEY,
                        "phrase", ForcedArguments.PHRASE,
                        "port", ForcedArguments.PORT));
        return Json.writeLine(plan);
    }
}
