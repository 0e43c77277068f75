package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.trace.fold.NodeConventions;
import dev.behaviorlock.trace.fold.ProgramStartup;
import dev.behaviorlock.trace.fold.TargetFolding.Target;
import dev.behaviorlock.trace.state.Descriptors;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.state.Tasks;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CallOutcome;
import dev.behaviorlock.trace.syntax.RawValue;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The calls that reach into other processes, read a clock, or would leave observation. */
record ControlCalls(RunState run, Processes processes) {
    private static final Pattern TRAPPED = Pattern.compile("si_syscall=__NR_(\\w+)");

    void memoryFile(Task task, Call call) {
        if (call.succeeded()) {
            task.descriptors.set((int) call.result(), Descriptors.NO_FILE, call.has(1, "MFD_CLOEXEC", 1));
        }
        String name = call.string(0);
        run.ledger.traced(
                task.process, ActKind.MEMFD, run.targets.name(name == null ? "" : name, task.process.step), call);
    }

    void trace(Task task, Call call) {
        String name = call.syscall().name();
        run.ledger.traced(
                task.process,
                ActKind.TRACE,
                run.targets.exact(name.equals("ptrace") ? constant(call.word(0)) : name),
                call);
    }

    void clock(Task task, ActKind act, Call call) {
        if (processes.activity(task.process).startup.isOver()) {
            boolean named = call.syscall().name().startsWith("clock_");
            String clock = named ? constant(call.word(0)) : "CLOCK_REALTIME";
            clock = clock.equals("0") ? "CLOCK_REALTIME" : clock.equals("0x1") ? "CLOCK_MONOTONIC" : clock;
            // The id of a process's own clock holds its pid.
            run.ledger.traced(task.process, act, run.targets.exact(clock.startsWith("CLOCK_") ? clock : "other"), call);
        }
    }

    /** Returns the name of a constant, which {@code -X verbose} puts in a comment after its number. */
    static String constant(String text) {
        int comment = text.indexOf("/* ");
        int end = text.indexOf(' ', comment < 0 ? 0 : comment + 3);
        return text.substring(comment < 0 ? 0 : comment + 3, end < 0 ? text.length() : end);
    }

    void escape(Task task, Call call) {
        String name = call.syscall().name();
        String path = call.string(name.equals("mount") ? 1 : 0);
        Target target = path != null
                ? run.targets.path(run.tree.resolve(task, task.directory.path, path, true), task.process.step)
                : run.targets.exact(name.equals("seccomp") || name.equals("bpf") ? constant(call.word(0)) : name);
        escape(task, name, target, call);
        if (call.succeeded() && task.process.step.observed() && (path != null || name.equals("setns"))) {
            run.gaps.add(NoticeKind.SYSTEM_VIEW_CHANGED.of(name));
        }
    }

    void processControl(Task task, Call call) {
        if (call.has(0, "PR_SET_SECCOMP", 0) || call.number(0, -1) == 22) {
            escape(task, "prctl", run.targets.exact("PR_SET_SECCOMP"), call);
        }
    }

    void creation(Task task, Call call) {
        if (Tasks.flags(call).has("CLONE_UNTRACED", 0x800000)) {
            escape(task, "clone", run.targets.exact("CLONE_UNTRACED"), call);
        }
    }

    /** Neither of libuv's rings hides anything when it is refused, and the one that is not polled never does. */
    void ring(Task task, Call call) {
        ProgramStartup startup = processes.activity(task.process).startup;
        long entries = call.number(0, 0);
        RawValue flags = call.value(1).field("flags");
        boolean polled = flags.has("IORING_SETUP_SQPOLL", 2);
        if (!startup.isOver() && NodeConventions.revealsNode(task.process.executable, entries, polled)) {
            startup.probed();
        }
        boolean libuv = NodeConventions.isLibuvRing(entries, polled);
        boolean harmless = !call.succeeded() || (!polled && !startup.isOver());
        if (!(startup.isNode() && libuv && harmless)) {
            escape(task, "io_uring_setup", run.targets.exact("io_uring"), call);
        }
    }

    /** A guard that traps or kills shows as SIGSYS. The call itself may be unreadable, as one of another ABI is. */
    void guardSignal(Task task, Call line, String text) {
        Matcher named = TRAPPED.matcher(text);
        boolean trapped = named.find();
        ProcessActivity activity = processes.activity(task.process);
        if ((trapped || !activity.escaped) && task.process.step.observed()) {
            activity.escaped = true;
            ActKind act = new ActKind(BehaviorType.OBSERVATION_ESCAPE, trapped ? named.group(1) : "syscall");
            run.ledger
                    .add(Actor.of(task.process), act, run.targets.exact("SIGSYS"), List.of(), line)
                    .happened(CallOutcome.FAILED, null);
        }
    }

    private void escape(Task task, String operation, Target target, Call call) {
        run.ledger.traced(task.process, new ActKind(BehaviorType.OBSERVATION_ESCAPE, operation), target, call);
    }
}
