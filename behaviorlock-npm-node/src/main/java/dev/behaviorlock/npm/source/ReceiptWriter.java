package dev.behaviorlock.npm.source;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.report.ChangedCode.Row;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.ResultChanges;
import dev.behaviorlock.trace.code.ChangeAccount;
import dev.behaviorlock.trace.code.CodeListing;
import dev.behaviorlock.trace.code.CodeListing.Branch;
import dev.behaviorlock.trace.code.Note;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sets what the driver says that it ran against the code diff. */
record ReceiptWriter(Capture capture, CodeListing listing, List<Note> notes, Optional<ResultChanges> results) {
    private static final int MAX_NOT_RUN = 200;
    private static final int MAX_NAMES = 50;

    Receipt write() {
        ChangeAccount account = new ChangeAccount(listing, notes);
        List<Branch> ran = account.branches(Row.RAN);
        Collection<List<CodeListing.Unit>> functions = account.functions();
        List<CodeLocation> notEntered = functions.stream()
                .filter(builds -> !account.entered(builds))
                .map(builds -> builds.get(0))
                .map(unit -> location(unit.path(), unit.line(), unit.column(), unit.id()))
                .toList();
        Receipt.Builder receipt = Receipt.builder();
        Stream<CodeLocation> notRun = notEntered.stream();
        if (listing.hasAccount()) {
            List<Branch> open = account.branches(Row.OPEN);
            int read = account.branches(Row.READ).size();
            receipt.changedBranches(ran.size() + read + open.size())
                    .changedBranchesRun(ran.size())
                    .changedBranchesRead(read);
            notRun =
                    open.stream().map(branch -> location(branch.path(), branch.line(), branch.column(), branch.unit()));
        }
        return receipt.functionsCompared(listing.functionsCompared())
                .changedFunctions(functions.size())
                .changedFunctionsRun(functions.size() - notEntered.size())
                .notRun(notRun.limit(MAX_NOT_RUN).toList())
                .filesAdded(paths(file -> file.change().equals("added")))
                .filesChanged(paths(file -> file.change().equals("changed")))
                .filesRemoved(paths(file -> file.change().equals("removed")))
                .leftOut(leftOut(account))
                .changedFunctionNames(listing.side().equals(CodeListing.NEW) ? names(functions) : List.of())
                .results(results)
                .personas(capture.steps().stream()
                        .map(step -> ExerciseStep.parse(step.script()).persona())
                        .filter(persona -> !persona.isEmpty())
                        .distinct()
                        .toList())
                .build();
    }

    /** A name of one or two letters is most often a minifier's, so those come last. */
    private static List<String> names(Collection<List<CodeListing.Unit>> functions) {
        return functions.stream()
                .map(builds -> builds.get(0).name())
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted(Comparator.comparing(name -> name.length() <= 2))
                .limit(MAX_NAMES)
                .toList();
    }

    private CodeLocation location(String path, int line, int column, int unit) {
        return CodeLocation.builder()
                .packageName(capture.subject().name())
                .file(path)
                .line(line)
                .column(column)
                .text(listing.unit(unit).map(CodeListing.Unit::name).orElse(""))
                .changed(true)
                .build();
    }

    private List<Notice> leftOut(ChangeAccount account) {
        List<Notice> notices = new ArrayList<>();
        if (listing.functionsCompared()) {
            List<String> withoutCode = account.files(Row.NO_CODE).stream()
                    .map(CodeListing.ListedFile::path)
                    .filter(path -> !path.equals("package.json"))
                    .toList();
            say(notices, NoticeKind.FILES_WITHOUT_CODE, withoutCode);
            say(
                    notices,
                    NoticeKind.FOREIGN_FILES,
                    account.files(Row.FOREIGN).stream()
                            .map(CodeListing.ListedFile::path)
                            .toList());
        }
        say(
                notices,
                NoticeKind.FILES_NOT_COMPARED,
                listing.gaps().entrySet().stream()
                        .map(gap -> NoticeKind.ITEM_WITH_CAUSE.of(
                                gap.getKey(), gap.getValue().reason()))
                        .toList());
        if (!listing.hasAccount()) {
            addCaveatsOfFirstListing(notices);
        }
        Set<String> loadedInPage = notes("loaded").map(note -> note.field(0)).collect(Collectors.toSet());
        say(
                notices,
                NoticeKind.FILES_NOT_LOADED,
                notes("unloaded")
                        .filter(note -> !loadedInPage.contains(note.field(0)))
                        .map(note -> NoticeKind.ITEM_WITH_CAUSE.of(note.field(0), note.field(2)))
                        .distinct()
                        .toList());
        say(notices, NoticeKind.TASKS_STOPPED, tasks("stopped"));
        say(
                notices,
                NoticeKind.WORK_UNFINISHED,
                notes("unfinished")
                        .map(note -> TriggerField.decode(note.field(0)))
                        .distinct()
                        .toList());
        say(notices, NoticeKind.TASKS_CRASHED, tasks("crashed"));
        if (capture.steps().stream()
                        .anyMatch(step ->
                                ExerciseStep.parse(step.script()).persona().equals(ExerciseStep.MCP))
                && notes("served").findAny().isEmpty()) {
            notices.add(NoticeKind.NO_MCP_SERVER.of());
        }
        if (notes("uncalled").findAny().isPresent()) {
            notices.add(NoticeKind.MCP_TOOLS_NOT_CALLED.of());
        }
        if (listing.changesModules() && results.isEmpty()) {
            notices.add(NoticeKind.RESULTS_NOT_COMPARED.of());
        }
        return notices;
    }

    /** Stored evidence without branches counts a function once it was entered, so it has to say what that leaves out. */
    private void addCaveatsOfFirstListing(List<Notice> notices) {
        Set<Integer> passed = notes("passed").flatMapToInt(Note::ids).boxed().collect(Collectors.toSet());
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
        say(notices, NoticeKind.FUNCTIONS_COPIED, tasks("copied"));
    }

    /** A note names a function by its id, in stored evidence with a letter before it. Anything else is a load. */
    private List<Notice> tasks(String kind) {
        return notes(kind)
                .map(note -> note.field(0).matches("c?[0-9]{1,9}")
                        ? Integer.parseInt(note.field(0).replace("c", ""))
                        : -1)
                .map(id -> listing.unit(id)
                        .map(unit -> NoticeKind.TASK_CALL.of(unit.path() + ":" + unit.line()))
                        .orElseGet(NoticeKind.TASK_LOAD::of))
                .distinct()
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
