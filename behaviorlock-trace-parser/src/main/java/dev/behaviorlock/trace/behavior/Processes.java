package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.ObservedProcess;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.trace.fold.ProgramStartup;
import dev.behaviorlock.trace.fold.Roots;
import dev.behaviorlock.trace.fold.TargetFolding.Target;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.state.Tasks;
import dev.behaviorlock.trace.state.TracedProcess;
import dev.behaviorlock.trace.syntax.Bytes;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CitedLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives each process its step, and records what only a process's whole life shows. */
final class Processes implements Tasks.Observer {
    private static final int MAX_LISTED = 2048;

    private final RunState run;
    private final ActingStep subject;
    private final List<Planned> planned = new ArrayList<>();
    private final IdentityHashMap<TracedProcess, ProcessActivity> activities = new IdentityHashMap<>();
    private final List<TracedProcess> listed = new ArrayList<>();
    private final Map<Long, TracedProcess> survivors = new HashMap<>();
    private int inSteps;
    private int untraced;

    static final class Planned {
        final StepRecord record;
        final ActingStep step;

        @Nullable
        TracedProcess root;

        @Nullable
        CitedLine start;

        Planned(StepRecord record, ActingStep step) {
            this.record = record;
            this.step = step;
        }
    }

    Processes(RunState run) {
        this.run = run;
        Subject named = run.capture.subject();
        subject = new ActingStep(named.name(), "", "", Bytes.of(named.version()), true);
        for (StepRecord record : run.capture.steps()) {
            planned.add(new Planned(record, step(record)));
        }
    }

    private ActingStep step(StepRecord record) {
        String directory = record.directory();
        String version =
                record.owner().equals(subject.owner()) ? run.capture.subject().version() : "";
        for (InstalledPackage installed : run.capture.packages()) {
            if (installed.name().equals(record.owner())) {
                directory = installed.directory();
                version = installed.version();
                if (directory.equals(record.directory())) {
                    break;
                }
            }
        }
        return new ActingStep(
                record.owner(), record.script(), Roots.directory(directory), Bytes.of(version), record.observed());
    }

    List<Planned> planned() {
        return planned;
    }

    ProcessActivity activity(TracedProcess process) {
        ProcessActivity activity = activities.get(process);
        // A thread can outlive the last line of its process.
        return activity != null ? activity : idle();
    }

    private static ProcessActivity idle() {
        return new ProcessActivity(new ProgramStartup("", false, false).forked(), new Sequences.Lineage());
    }

    /** Begins a step if this exec is where its record says that it began. */
    void beginStep(Task task, Call exec) {
        TracedProcess process = task.process;
        for (Planned plan : planned) {
            StepRecord record = plan.record;
            if (plan.root == null
                    && record.rootPid() == task.tid
                    && task.tid != 0
                    && exec.lastLine() >= record.startLine()) {
                plan.root = process;
                plan.start = exec.site();
                inSteps += isInStep(process) ? 0 : 1;
                boolean isListed = process.step.observed();
                process.step = plan.step;
                process.parentPid = 0;
                process.program = "";
                task.directory = new Task.Directory(Roots.directory(record.directory())
                        + (record.directory().equals("/") ? "/" : ""));
                ProcessActivity activity = idle();
                activity.awaitsCommand = true;
                activities.put(process, activity);
                if (!isListed) {
                    list(process);
                }
                return;
            }
        }
    }

    private static boolean isInStep(TracedProcess process) {
        return !process.step.owner().equals(ActingStep.BACKEND.owner());
    }

    @Override
    public ActingStep adopt(int tid) {
        if (run.supplied) {
            return subject;
        }
        boolean beginsStep = planned.stream().anyMatch(plan -> plan.root == null && plan.record.rootPid() == tid);
        return beginsStep || inSteps == 0 ? ActingStep.BACKEND : ActingStep.UNKNOWN;
    }

    @Override
    public void started(TracedProcess process, @Nullable TracedProcess parent) {
        ProcessActivity from = parent == null ? idle() : activity(parent);
        ProcessActivity activity = new ProcessActivity(from.startup.forked(), from.lineage.copy());
        // Our own supervisor starts the driver, and again after each crash.
        activity.awaitsCommand =
                parent != null && planned.stream().anyMatch(plan -> parent.equals(plan.root) && isDriven(plan));
        activities.put(process, activity);
        inSteps += isInStep(process) ? 1 : 0;
        list(process);
    }

    private boolean isDriven(Planned plan) {
        return run.exercised && ExerciseStep.parse(plan.record.script()).isDriven();
    }

    private void list(TracedProcess process) {
        if (process.step.observed() && listed.size() < MAX_LISTED) {
            listed.add(process);
        } else if (process.step.observed()) {
            run.gaps.add(NoticeKind.TOO_MANY_PROCESSES.of(MAX_LISTED));
        }
    }

    @Override
    public void ended(TracedProcess process) {
        activities.remove(process);
        inSteps -= isInStep(process) ? 1 : 0;
        if (run.capture.survivors().contains((long) process.pid)) {
            survivors.put((long) process.pid, process);
        }
        if (run.supplied && !process.seen) {
            untraced++;
        } else if (process.step.observed() && process.forkedAt != null && !process.triedExec) {
            record(Actor.of(process), ActKind.FORK, process.forkedAt);
        }
    }

    /** Records a behavior whose target is the actor's own program. */
    private void record(Actor actor, ActKind act, @Nullable CitedLine site) {
        Target program = Target.plain(actor.program().isEmpty() ? "(unknown)" : actor.program());
        run.ledger.reported(actor, act, program, List.of(), site, Signal.TRACED);
    }

    /** Records the survivors, and what is missing of the plan. */
    void finish(boolean showsEnds) {
        // In a run that was cut short, we killed processes that had outlived nothing.
        boolean waited = run.capture.outcome() == RunOutcome.COMPLETED;
        for (long pid : waited ? run.capture.survivors() : List.<Long>of()) {
            TracedProcess process = survivors.get(pid);
            if (process == null) {
                record(new Actor(ActingStep.UNKNOWN, "", (int) pid), ActKind.SURVIVE, null);
            } else if (process.step.observed()) {
                record(
                        Actor.of(process),
                        ActKind.SURVIVE,
                        process.endedAt != null ? process.endedAt : process.forkedAt);
            }
        }
        if (untraced > 0) {
            run.gaps.add(NoticeKind.CHILDREN_NOT_TRACED.of(untraced));
            // Where ends are filtered out too, a child may simply have made none of the selected calls.
            run.complete &= !showsEnds;
        }
        for (Planned plan : run.capture.provenance() == Provenance.STATIC ? List.<Planned>of() : planned) {
            String script = plan.record.script();
            String owner = plan.record.owner();
            int exitCode = plan.record.exitCode().orElse(-1);
            if (plan.root == null) {
                run.incomplete(NoticeKind.STEP_NEVER_STARTED.of(script, owner));
            } else if (waited && !plan.root.ended) {
                run.incomplete(NoticeKind.STEP_NEVER_ENDED.of(script, owner));
            } else if (waited && isDriven(plan) && exitCode != 0 && exitCode != ExerciseStep.CRASHED_TOO_OFTEN) {
                run.incomplete(NoticeKind.STEP_LOST_DRIVER.of(script, owner));
            }
        }
    }

    List<ObservedProcess> build() {
        return listed.stream()
                .map(process -> new ObservedProcess(
                        process.pid,
                        process.parentPid,
                        process.step.owner(),
                        process.step.script(),
                        process.command,
                        Optional.ofNullable(process.exitCode)))
                .toList();
    }
}
