package dev.behaviorlock.trace.state;

import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.trace.state.Task.Creation;
import dev.behaviorlock.trace.state.Task.Directory;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CallCursor;
import dev.behaviorlock.trace.syntax.IntMap;
import dev.behaviorlock.trace.syntax.Limit;
import dev.behaviorlock.trace.syntax.Lookahead;
import dev.behaviorlock.trace.syntax.RawValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The live tasks and their lineage, which is taken from the callers of {@code clone} and from nothing else. */
public final class Tasks {
    private static final int MAX_UNCLAIMED = 1024;
    private static final int SWEEP_INTERVAL = 1024;

    /** Is told of each process, parents first. */
    public interface Observer {
        void started(TracedProcess process, @Nullable TracedProcess parent);

        void ended(TracedProcess process);

        /** Returns whom a task acts for whose creation the trace does not show. */
        ActingStep adopt(int tid);
    }

    private final IntMap<Task> live = new IntMap<>();
    private final List<Creation> creations = new ArrayList<>();
    private final Observer observer;
    private String firstDirectory = Paths.UNKNOWN;
    private @Nullable TracedProcess first;
    private int orphans;
    private long births;

    public Tasks(Observer observer) {
        this.observer = observer;
    }

    public void beginIn(String directory) {
        firstDirectory = directory;
    }

    public @Nullable TracedProcess first() {
        return first;
    }

    /** Returns how many observed tasks have a lineage that could not be established. */
    public int orphans() {
        return orphans;
    }

    /** Returns the task that made the cursor's event. */
    public Task of(CallCursor cursor, CallCursor.Event event) throws IOException {
        int tid = cursor.call().tid();
        Task task = live.get(tid);
        if (task == null || (task.exiting && event != CallCursor.Event.EXIT && !creations.isEmpty())) {
            task = appeared(tid, cursor);
        }
        task.process.seen = true;
        return task;
    }

    private Task appeared(int tid, CallCursor cursor) throws IOException {
        List<Creation> candidates = new ArrayList<>();
        Set<Integer> waiting = new HashSet<>();
        boolean translated = false;
        for (Creation creation : creations) {
            if (creation.child == null) {
                candidates.add(creation);
                translated |= creation.caller.nested;
                if (!creation.returned) {
                    waiting.add(creation.caller.tid);
                }
            }
        }
        if (candidates.size() > 1 && !waiting.isEmpty()) {
            Lookahead.Creators possible = cursor.ahead().creators(tid, waiting, translated);
            candidates.removeIf(
                    one -> one.returned ? possible.certain() : !possible.tasks().contains(one.caller.tid));
        }
        if (!candidates.isEmpty() && areAlike(candidates)) {
            Creation creation = candidates.get(0);
            if (creation.returned) {
                creations.remove(creation);
            }
            return create(creation, tid);
        }
        ActingStep step = candidates.isEmpty() ? observer.adopt(tid) : commonStep(candidates);
        TracedProcess process = new TracedProcess(tid, step, null);
        Task task = new Task(
                tid, process, new Directory(first == null ? firstDirectory : Paths.UNKNOWN), new Descriptors());
        orphans += first != null && step.observed() ? 1 : 0;
        first = first == null ? process : first;
        register(task);
        observer.started(process, null);
        return task;
    }

    /** Where every candidate would give the same child, it does not matter which of them did. */
    private static boolean areAlike(List<Creation> candidates) {
        Creation one = candidates.get(0);
        return candidates.stream()
                .allMatch(other -> other.caller.process == one.caller.process
                        && other.caller.directory == one.caller.directory
                        && other.thread == one.thread);
    }

    private static ActingStep commonStep(List<Creation> candidates) {
        ActingStep step = candidates.get(0).caller.process.step;
        return candidates.stream().allMatch(other -> other.caller.process.step.equals(step))
                ? step
                : ActingStep.UNKNOWN;
    }

    /** Returns the flags of any call that creates a task. */
    public static RawValue flags(Call call) {
        for (int i = 0; i < call.count(); i++) {
            if (call.startsWith(i, "flags=")) {
                return call.value(i);
            }
        }
        return call.value(0).field("flags");
    }

    public void creating(Task caller, Call call) {
        creations.add(new Creation(caller, call, births));
        if (creations.size() > MAX_UNCLAIMED) {
            creations.remove(0);
        }
    }

    /** Handles the end of a call that creates a task, and returns the task if it is new. */
    public @Nullable Task created(Task caller, Call call) {
        Creation creation = underWay(caller);
        if (creation == null) {
            creating(caller, call);
            creation = creations.get(creations.size() - 1);
        }
        creation.returned = true;
        creation.innerPid = call.succeeded() ? (int) call.result() : 0;
        int translated = call.translatedResult();
        caller.nested |= translated > 0;
        int tid = translated > 0 ? translated : caller.nested ? 0 : creation.innerPid;
        Task known = creation.child;
        if (known != null) {
            known.nested |= caller.nested;
            noteOwnPid(creation, known);
        }
        // A child may still appear when its pid was of another namespace, or when its parent was killed in the call.
        if (known != null || tid > 0 || call.errno() != null || (!call.succeeded() && call.mentions("ERESTART"))) {
            creations.remove(creation);
        }
        // An older task with that pid is an earlier owner of it whose end the trace does not show.
        Task holder = live.get(tid);
        boolean adopted = (known != null && known.tid == tid) || (holder != null && holder.birth > creation.births);
        return tid > 0 && !adopted ? create(creation, tid) : null;
    }

    private @Nullable Creation underWay(Task caller) {
        for (Creation creation : creations) {
            if (creation.caller == caller && !creation.returned) {
                return creation;
            }
        }
        return null;
    }

    private Task create(Creation creation, int tid) {
        Task caller = creation.caller;
        TracedProcess process =
                creation.thread ? caller.process : new TracedProcess(tid, caller.process.step, creation.site);
        Task child = new Task(
                tid,
                process,
                creation.sharesDirectory ? caller.directory : new Directory(caller.directory.path),
                creation.sharesDescriptors ? caller.descriptors : caller.descriptors.copy());
        child.nested = caller.nested || creation.newNamespace;
        creation.child = child;
        noteOwnPid(creation, child);
        register(child);
        if (!creation.thread) {
            process.parentPid = caller.process.pid;
            process.executable = caller.process.executable;
            process.program = caller.process.program;
            observer.started(process, caller.process);
        }
        return child;
    }

    private static void noteOwnPid(Creation creation, Task child) {
        if (!creation.thread && (creation.innerPid > 0 || creation.newNamespace)) {
            child.process.ownPid = creation.newNamespace ? 1 : creation.innerPid;
        }
    }

    private void register(Task task) {
        ended(task.tid);
        task.birth = ++births;
        if (births % SWEEP_INTERVAL == 0) {
            sweep();
        }
        live.put(task.tid, task);
        Limit.TASKS.check(live.size());
    }

    /** With {@code -qq} no line says that a task is gone. One that asked to end long ago is. */
    private void sweep() {
        live.forEach((tid, task) -> {
            if (task.stale) {
                ended(tid);
            }
            task.stale = task.exiting || task.process.ended;
        });
    }

    public void ended(int tid) {
        Task task = live.get(tid);
        if (task != null) {
            live.remove(tid);
            if (task.process.pid == tid) {
                // A thread that it was creating when it was killed can no longer appear.
                creations.removeIf(one -> one.thread && one.caller.process == task.process);
                observer.ended(task.process);
            }
        }
    }

    /** After an exec the caller is the process's only thread, under the pid of the process. */
    public void replaced(Task caller) {
        caller.descriptors = caller.descriptors.afterExec();
        Task leader = live.get(caller.process.pid);
        if (leader != null && leader != caller) {
            leader.descriptors = caller.descriptors;
            leader.directory = caller.directory;
            live.remove(caller.tid);
        }
    }

    /** Follows a directory that was renamed under the tasks that are in it or have it open. */
    public void moved(String from, String to, boolean descriptors) {
        live.forEach((tid, task) -> {
            if (LinuxPaths.isWithin(task.directory.path, from)) {
                task.directory.path = to + task.directory.path.substring(from.length());
            }
            if (descriptors) {
                task.descriptors.moved(from, to);
            }
        });
    }

    public void endAll() {
        live.keys().forEach(this::ended);
    }
}
