package dev.behaviorlock.trace.code;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Receipt;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sets what the driver says that it ran against the changed functions of the code diff. */
record ReceiptWriter(Capture capture, CodeListing listing, List<Note> notes) {
    private static final int MAX_NOT_RUN = 200;

    private static final Map<String, NoticeKind> UNCOUNTED = Map.of(
            "test",
            NoticeKind.TESTS_NOT_COUNTED,
            "example",
            NoticeKind.EXAMPLES_NOT_COUNTED,
            "source-map",
            NoticeKind.SOURCE_MAPS_NOT_COUNTED,
            "types",
            NoticeKind.TYPES_NOT_COUNTED);

    Receipt write() {
        Set<Integer> ran = ids("ran");
        // A function counts once, however many builds of the package hold it.
        Collection<List<CodeListing.Unit>> functions = listing.units().stream()
                .filter(unit -> unit.function()
                        && unit.isChanged()
                        && listing.file(unit.path()).isCounted())
                .collect(Collectors.groupingBy(CodeListing.Unit::group, LinkedHashMap::new, Collectors.toList()))
                .values();
        List<CodeListing.Unit> notRun = functions.stream()
                .filter(builds -> builds.stream().noneMatch(unit -> ran.contains(unit.id())))
                .map(builds -> builds.get(0))
                .toList();
        return Receipt.builder()
                .functionsCompared(listing.functionsCompared())
                .changedFunctions(functions.size())
                .changedFunctionsRun(functions.size() - notRun.size())
                .notRun(notRun.stream().limit(MAX_NOT_RUN).map(this::location).toList())
                .filesAdded(paths(file -> file.change().equals("added")))
                .filesChanged(paths(file -> file.change().equals("changed")))
                .filesRemoved(paths(file -> file.change().equals("removed")))
                .leftOut(leftOut(onlyCopied(functions, ran)))
                .personas(capture.steps().stream()
                        .map(step -> ExerciseStep.parse(step.script()).persona())
                        .filter(persona -> !persona.isEmpty())
                        .distinct()
                        .toList())
                .build();
    }

    private CodeLocation location(CodeListing.Unit unit) {
        return CodeLocation.builder()
                .packageName(capture.subject().name())
                .file(unit.path())
                .line(unit.line())
                .column(unit.column())
                .text(unit.name())
                .changed(true)
                .build();
    }

    /** Returns how many functions ran in no build as they stand, but only compiled again by the driver. */
    private long onlyCopied(Collection<List<CodeListing.Unit>> functions, Set<Integer> ran) {
        Set<Integer> copied = ids("copied");
        return functions.stream()
                .map(builds -> builds.stream()
                        .map(CodeListing.Unit::id)
                        .filter(ran::contains)
                        .toList())
                .filter(ids -> !ids.isEmpty() && copied.containsAll(ids))
                .count();
    }

    private Set<Integer> ids(String kind) {
        return notes(kind).flatMapToInt(Note::ids).boxed().collect(Collectors.toSet());
    }

    private List<Notice> leftOut(long onlyCopied) {
        List<Notice> notices = new ArrayList<>();
        if (onlyCopied > 0) {
            notices.add(NoticeKind.FUNCTIONS_COPIED.of(onlyCopied));
        }
        Set<Integer> passed = ids("passed");
        say(
                notices,
                NoticeKind.CAPABILITIES_NOT_RUN,
                listing.capabilities().stream()
                        .filter(site -> Set.of("network", "process", "eval").contains(site.kind())
                                && !passed.contains(site.id())
                                && listing.file(site.path()).isReached()
                                && listing.side().equals(CodeListing.NEW))
                        .map(site -> site.path() + ":" + site.line())
                        .distinct()
                        .toList());
        new TreeMap<>(UNCOUNTED)
                .forEach((role, kind) -> say(
                        notices,
                        kind,
                        paths(file -> file.isNewOrChanged() && file.role().equals(role))));
        say(
                notices,
                NoticeKind.NATIVE_CODE_NOT_COUNTED,
                paths(file -> file.isNewOrChanged()
                        && (file.kind().equals("native") || file.kind().equals("wasm"))));
        say(
                notices,
                NoticeKind.FILES_NOT_COMPARED,
                listing.gaps().entrySet().stream()
                        .map(gap -> NoticeKind.ITEM_WITH_CAUSE.of(gap.getKey(), gap.getValue()))
                        .toList());
        Set<String> loadedInPage = notes("loaded").map(note -> note.field(0)).collect(Collectors.toSet());
        say(
                notices,
                NoticeKind.FILES_NOT_LOADED,
                notes("unloaded")
                        .filter(note -> !loadedInPage.contains(note.field(0)))
                        .map(note -> NoticeKind.ITEM_WITH_CAUSE.of(note.field(0), note.field(2)))
                        .distinct()
                        .toList());
        say(notices, NoticeKind.TASKS_STOPPED, names(notes("stopped").map(note -> "c" + note.field(0))));
        say(
                notices,
                NoticeKind.WORK_UNFINISHED,
                notes("unfinished")
                        .map(note -> TriggerField.decode(note.field(0)))
                        .distinct()
                        .toList());
        say(notices, NoticeKind.TASKS_CRASHED, names(notes("crashed").map(note -> note.field(0))));
        if (capture.steps().stream()
                        .anyMatch(step ->
                                ExerciseStep.parse(step.script()).persona().equals(ExerciseStep.MCP))
                && notes("served").findAny().isEmpty()) {
            notices.add(NoticeKind.NO_MCP_SERVER.of());
        }
        if (notes("uncalled").findAny().isPresent()) {
            notices.add(NoticeKind.MCP_TOOLS_NOT_CALLED.of());
        }

        notes("left")
                .map(note -> note.field(0))
                .filter(count -> count.matches("[0-9]{1,9}"))
                .findFirst()
                .ifPresent(count -> notices.add(NoticeKind.FURTHER_FILES_NOT_LOADED.of(Integer.valueOf(count))));
        return notices;
    }

    /** The driver calls a task {@code c} and the id of its unit. Any other task is a load. */
    private List<Notice> names(Stream<String> tasks) {
        return tasks.distinct()
                .map(task -> {
                    int id = task.matches("c[0-9]{1,9}") ? Integer.parseInt(task.substring(1)) : Integer.MAX_VALUE;
                    CodeListing.Unit unit =
                            id < listing.units().size() ? listing.units().get(id) : null;
                    return unit == null
                            ? NoticeKind.TASK_LOAD.of()
                            : NoticeKind.TASK_CALL.of(unit.path() + ":" + unit.line());
                })
                .toList();
    }

    private static void say(List<Notice> notices, NoticeKind kind, List<?> items) {
        if (!items.isEmpty()) {
            notices.add(kind.of(items));
        }
    }

    private List<String> paths(Predicate<CodeListing.ListedFile> wanted) {
        return listing.files().stream()
                .filter(wanted)
                .map(CodeListing.ListedFile::path)
                .toList();
    }

    private Stream<Note> notes(String kind) {
        return notes.stream().filter(note -> note.kind().equals(kind));
    }
}
