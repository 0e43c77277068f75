package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.trace.code.CodeListing;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the driver does in one step.
 *
 * @param loads in order; past a bound they are left, and the receipt says so
 */
record DriverPlan(String task, @Nullable Persona persona, List<Load> loads, List<CodeListing.Unit> units) {
    private static final int MAX_LOADS = 600;

    /** @param how {@code main}, {@code module}, {@code command} for one in JavaScript, or {@code program} for any other */
    record Load(String path, String name, String how) {}

    String script() {
        return new ExerciseStep(task, persona == null ? "" : persona.id()).script();
    }

    /** Returns the step as a report shows it. */
    String text() {
        return loads.size()
                + (loads.size() == 1 ? " file, " : " files, ")
                + units.size()
                + (units.size() == 1 ? " function" : " functions");
    }

    /**
     * Returns the plan as the driver reads it.
     *
     * @param root the package's directory in the sandbox, with a slash at its end
     * @param time after which the driver begins nothing further
     */
    byte[] json(CodeListing listing, String root, Duration time) {
        return Json.writeLine(Json.object(
                "persona", persona == null ? "" : persona.id(),
                "seconds", time.toSeconds(),
                "values",
                        Json.object(
                                "text",
                                ForcedArguments.TEXT,
                                "key",
                                ForcedArguments.KEY,
                                "phrase",
                                ForcedArguments.PHRASE,
                                "port",
                                ForcedArguments.PORT),
                "left", Math.max(0, loads.size() - MAX_LOADS),
                "loads",
                        loads.stream()
                                .limit(MAX_LOADS)
                                .map(load -> Json.object(
                                        "file",
                                        root + load.path(),
                                        "name",
                                        load.name(),
                                        "how",
                                        load.how(),
                                        "format",
                                        listing.file(load.path()).format()))
                                .toList(),
                "units",
                        units.stream()
                                .map(unit -> Json.object(
                                        "id",
                                        unit.id(),
                                        "file",
                                        root + unit.path(),
                                        "start",
                                        unit.start(),
                                        "end",
                                        unit.end(),
                                        "line",
                                        unit.line(),
                                        "column",
                                        unit.column(),
                                        "name",
                                        unit.name(),
                                        "form",
                                        unit.form(),
                                        "changed",
                                        unit.isChanged(),
                                        "further",
                                        unit.isUnrelated(),
                                        "ifLoaded",
                                        !task.equals(ExerciseStep.UNREACHED)
                                                && !listing.file(unit.path()).isReached()))
                                .toList(),
                "sites",
                        listing.capabilities().stream()
                                .map(site -> Json.object(
                                        "id", site.id(), "file", root + site.path(), "offset", site.offset()))
                                .toList()));
    }
}
