package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.isolation.support.RunProgress.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Follows the supervisor's children through the trace, and chooses the lines to keep. The backend's own set-up is left
 * out, since it names paths of the host; what stays of it is the creation and the working directory of each step.
 */
final class TraceFollower {
    private static final long MOST_HELD_CHARACTERS = 32 << 20;

    private final RunRequest request;
    private final RunProgress state;
    private final TraceWriter kept;
    private final Denials denials;
    private final OutsideSignals outside = new OutsideSignals();
    private final List<StepResult.Builder> steps = new ArrayList<>();
    private final Map<Long, StepResult.Builder> running = new HashMap<>();
    private final Set<Long> starting = new HashSet<>();
    private final Set<Long> own = new HashSet<>();
    private final Set<Long> threads = new HashSet<>();
    private final Set<Long> makingThread = new HashSet<>();
    private final Set<Long> inDroppedCall = new HashSet<>();
    private final List<Long> survivors = new ArrayList<>();
    private final List<TraceLine> held = new ArrayList<>();
    private long heldCharacters;
    private long supervisor;

    TraceFollower(RunRequest request, RunProgress state, TraceWriter kept) {
        this.request = request;
        this.state = state;
        this.kept = kept;
        this.denials = new Denials(request.capabilities().processCreation());
    }

    synchronized void accept(TraceLine line) {
        if (line.pid() == 0) {
            state.stop(RunOutcome.TRACE_INCOMPLETE, null, "the tracer wrote a line that is not a trace");
        } else if (supervisor == 0) {
            beforeReady(line);
        } else if (line.pid() == supervisor && !state.has(Event.SUPERVISOR_ENDED)) {
            fromSupervisor(line);
        } else if (held.isEmpty()) {
            fromOther(line);
        } else {
            hold(line);
        }
    }

    private void beforeReady(TraceLine line) {
        if (line.begins("chdir(\"" + Supervisor.READY + "\"")) {
            supervisor = line.pid();
            own.remove(supervisor);
            state.mark(Event.READY);
        } else if (line.isEnd()) {
            own.remove(line.pid());
        } else {
            own.add(line.pid());
        }
    }

    /** A child's lines can come before the result that names it, so lines wait while the supervisor is in a clone. */
    private void hold(TraceLine line) {
        held.add(line);
        heldCharacters += line.text().length();
        if (heldCharacters > MOST_HELD_CHARACTERS) {
            state.stop(RunOutcome.TRACE_INCOMPLETE, null, "a step was held up while it started");
            release();
        }
    }

    synchronized void release() {
        for (TraceLine line : held) {
            if (line.pid() == supervisor) {
                kept.write(line);
            } else {
                fromOther(line);
            }
        }
        held.clear();
        heldCharacters = 0;
    }

    private void fromSupervisor(TraceLine line) {
        if (line.isEnd()) {
            release();
            kept.write(line);
            state.mark(Event.SUPERVISOR_ENDED);
        } else if (Denials.CREATING.contains(line.call())) {
            boolean thread = makesThread(line);
            held.add(line);
            if (line.isUnfinished()) {
                return;
            }
            long child = line.created();
            if (child != 0 && thread) {
                own.add(child);
            } else if (child != 0) {
                StepResult.Builder step = StepResult.builder().rootPid(kept.isKept() ? child : 0);
                steps.add(step);
                running.put(child, step);
                starting.add(child);
            } else if ("EAGAIN".equals(line.error())) {
                state.exceed(Restriction.PROCESSES, "earlier steps left no room for the next one's process");
            }
            release();
        }
    }

    private boolean makesThread(TraceLine line) {
        boolean thread =
                line.isResumed() ? makingThread.remove(line.pid()) : line.text().contains("CLONE_THREAD");
        if (thread && line.isUnfinished()) {
            makingThread.add(line.pid());
        }
        return thread;
    }

    private void fromOther(TraceLine line) {
        Long pid = line.pid();
        if (own.contains(pid)) {
            if (line.isEnd()) {
                own.remove(pid);
            }
            return;
        }
        String call = line.call();
        if (line.isResumed() ? inDroppedCall.remove(pid) : isDropped(line, call)) {
            if (line.isUnfinished()) {
                inDroppedCall.add(pid);
            }
            return;
        }
        long number = kept.write(line);
        denials.accept(line, call);
        outside.accept(line, call);
        if (line.isEnd()) {
            ended(line);
        } else if (call.equals("execve") && starting.remove(pid)) {
            StepResult.Builder step = running.get(pid);
            if (step != null) {
                step.startLine(number);
            }
        } else if (Denials.CREATING.contains(call)) {
            boolean thread = makesThread(line);
            long child = line.isUnfinished() ? 0 : line.created();
            if (thread) {
                threads.add(child);
            } else {
                threads.remove(child);
            }
        }
    }

    private boolean isDropped(TraceLine line, String call) {
        if (starting.contains(line.pid())) {
            return !(call.equals("execve") || call.equals("chdir") || line.isEnd());
        }
        return call.equals("set_robust_list")
                || (call.equals("mmap") && !line.text().contains("MAP_SHARED"));
    }

    private void ended(TraceLine line) {
        Long pid = line.pid();
        String signal = line.wordAfter("+++ killed by ");
        inDroppedCall.remove(pid);
        makingThread.remove(pid);
        if (!threads.remove(pid) && signal.equals("SIGKILL")) {
            if (state.has(Event.KILLING)) {
                survivors.add(pid);
            } else {
                outside.killed(pid);
            }
        }
        if (signal.equals("SIGXFSZ")) {
            state.exceed(Restriction.FILE_SIZE, "a process was ended for writing past the limit on a file's size");
        }
        StepResult.Builder step = running.remove(pid);
        if (step == null) {
            return;
        }
        if (signal.isEmpty()) {
            step.exitCode(Integer.valueOf(line.wordAfter("+++ exited with ")));
        } else {
            step.signal(signal);
        }
        if (starting.remove(pid) && !signal.isEmpty()) {
            state.stop(RunOutcome.BACKEND_FAILURE, null, "step " + steps.size() + " was killed before it started");
        }
        request.stepListener().ifPresent(listener -> listener.accept(steps.size() - running.size()));
        if (running.isEmpty() && steps.size() == request.steps().size()) {
            state.mark(Event.STEPS_ENDED);
        }
    }

    synchronized long supervisor() {
        return supervisor;
    }

    /** Returns what the trace has shown of the run, with the further denials of its gateway. */
    synchronized RunResult.Builder result(StepErrors errors, List<Denial> ofGateway) {
        // Only now, because the backend may have found by then that the kill came from its memory limit.
        if (outside.signal != null) {
            String cause = " from outside the sandbox, as when the host runs out of memory or a job is cancelled";
            state.stop(RunOutcome.BACKEND_FAILURE, null, "a process got " + outside.signal + cause);
        }
        RunResult.Builder result = state.result().survivors(survivors).denials(denials.list());
        for (int at = 0; at < steps.size(); at++) {
            result.addSteps(steps.get(at).stderrStart(errors.start(at)).build());
        }
        return result.addAllDenials(ofGateway);
    }
}
