package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.trace.code.ChangeAccount;
import dev.behaviorlock.trace.code.Note;
import dev.behaviorlock.trace.code.ResultNote;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.state.TracedProcess;
import dev.behaviorlock.trace.syntax.Bytes;
import dev.behaviorlock.trace.syntax.Call;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The behaviors that our helpers inside Node report by notes, since no system call shows them. */
final class NotedActs {
    private static final int MAX_PASSED = 100_000;
    private static final Map<String, ActKind> REPORTED = Map.of(
            "evaluate",
            new ActKind(CodeBehaviors.EVALUATE, "evaluate"),
            "replace",
            new ActKind(CodeBehaviors.REPLACE, "replace"),
            "wallet-connect",
            new ActKind(CodeBehaviors.WALLET, "connect"),
            "wallet-sign",
            new ActKind(CodeBehaviors.WALLET, "sign"),
            "wallet-pay",
            new ActKind(CodeBehaviors.WALLET, "pay"),
            "trust-any",
            new ActKind(CodeBehaviors.WEAKEN, "trust-any"),
            "pollute",
            new ActKind(CodeBehaviors.WEAKEN, "change"),
            "replace-built-in",
            new ActKind(CodeBehaviors.WEAKEN, "replace"),
            "hang",
            new ActKind(CodeBehaviors.STOP, "hang"),
            "exit",
            new ActKind(CodeBehaviors.STOP, "exit"));
    private static final ActKind OFFER_TOOL = new ActKind(CodeBehaviors.TOOL, "offer");
    private static final ActKind FAIL_TO_LOAD = new ActKind(CodeBehaviors.UNLOADABLE, "fail");

    /** The notes that say which changed branches ran. */
    final List<Note> ofAccount = new ArrayList<>();

    /** The ids of the sites that control passed, in evidence from before there was an account. */
    final Set<Integer> passedSites = new HashSet<>();

    /** Whether the helper of a caller's driver was watching for the package's code, which earlier releases did not do. */
    boolean watchedPackage;

    /** Whether it saw such code. */
    boolean sawPackageRun;

    private final RunState run;
    private boolean failedToLoad;

    NotedActs(RunState run) {
        this.run = run;
    }

    void read(TracedProcess process, String path, Call call) {
        Note note = Note.parse(process.pid, call.lastLine(), path);
        if (!process.step.observed()) {
            if (process.step.script().equals(ExerciseStep.RESULTS)) {
                recordResult(process.step.owner(), note, call);
            }
            return;
        }
        ActKind act = REPORTED.get(note.sort());
        if (note.kind().equals("did") && act != null) {
            record(Actor.of(process), act, note.target(), call);
        } else if (note.kind().equals("unloaded")
                && note.field(1).equals("main")
                && ExerciseStep.parse(process.step.script()).persona().isEmpty()) {
            record(Actor.of(process), FAIL_TO_LOAD, "the main entry point", call);
            // Only the first, since package code can write any number of notes.
            if (!failedToLoad) {
                run.gaps.add(NoticeKind.ENTRY_POINT_NOT_LOADED.of(
                        process.step.owner(),
                        run.targets.exact(Bytes.of(note.field(2))).unfolded()));
            }
            failedToLoad = true;
        } else if (note.kind().equals("witness")) {
            watchedPackage = true;
            sawPackageRun |= note.field(0).equals("ran");
        } else if (note.kind().equals("tool")) {
            String description = note.fields().stream().skip(2).collect(Collectors.joining());
            record(Actor.of(process), OFFER_TOOL, note.field(0), call, description, "definition " + note.field(1));
        } else if (note.kind().equals("passed") && passedSites.size() < MAX_PASSED) {
            note.ids().forEach(passedSites::add);
        } else if (ChangeAccount.needs(note) && ofAccount.size() < MAX_PASSED) {
            ofAccount.add(note);
        } else if (note.kind().equals("late")) {
            run.gaps.add(NoticeKind.FORCED_CALLS_OUT_OF_TIME.of());
        } else if (note.kind().equals("pending")) {
            run.gaps.add(NoticeKind.IMPORT_LEFT_TIMER.of(process.step.owner()));
        }
    }

    /** Nothing else of that step counts, since the old version runs in it too. */
    private void recordResult(String owner, Note note, Call call) {
        Actor actor = Actor.of(new ActingStep(owner, ExerciseStep.RESULTS, "", "", true));
        ResultNote.of(note, owner)
                .filter(ResultNote::isBehavior)
                .ifPresent(result -> record(
                        actor,
                        new ActKind(CodeBehaviors.RESULT, result.change()),
                        result.subject(),
                        call,
                        result.results().toArray(String[]::new)));
    }

    private void record(Actor actor, ActKind act, String target, Call call, String... arguments) {
        List<String> shown = Stream.of(arguments)
                .map(text -> run.targets.exact(Bytes.of(text)).unfolded())
                .toList();
        run.ledger.reported(actor, act, run.targets.exact(Bytes.of(target)), shown, call, Signal.COOPERATIVE);
    }
}
