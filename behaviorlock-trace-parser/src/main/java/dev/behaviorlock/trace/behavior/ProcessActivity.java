package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.trace.fold.ProgramStartup;
import dev.behaviorlock.trace.state.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one process is in the middle of, which gives its next calls their meaning. */
final class ProcessActivity {
    private static final int MAX_WORKERS = 1024;

    ProgramStartup startup;

    /** Present while its program is the sandbox's own npm. */
    @Nullable
    NpmStart npm;

    Sequences.Lineage lineage;

    /** The step whose own command it has yet to start. */
    boolean awaitsCommand;

    /** Whether a guard's signal is recorded, which its death by that signal then only repeats. */
    boolean escaped;

    /** By a program's name, the first place in which it was looked for. */
    final Map<String, Probe> probes = new HashMap<>();

    /** What a look-up would explain, should the process make one. */
    final List<PendingBehavior> plumbing = new ArrayList<>(0);

    boolean resolves;
    boolean readResolverSettings;

    /** The starts of the threads that run JavaScript of their own. */
    private final Map<Task, ProgramStartup> workers = new HashMap<>();

    ProcessActivity(ProgramStartup startup, Sequences.Lineage lineage) {
        this.startup = startup;
        this.lineage = lineage;
    }

    /** A Node worker begins with its own event loop and then starts as Node does. The thread pool makes no loop. */
    void madeEventLoop(Task task) {
        if (startup.isNode() && startup.isOver() && task.tid != task.process.pid && workers.size() < MAX_WORKERS) {
            workers.putIfAbsent(task, new ProgramStartup(task.process.executable, true, false));
        }
    }

    ProgramStartup startupOf(Task task) {
        return workers.isEmpty() ? startup : workers.getOrDefault(task, startup);
    }

    static final class Probe {
        final String path;

        /** The inspection, until a second place shows that it was part of a search. */
        final @Nullable PendingBehavior inspection;

        @Nullable
        PendingBehavior search;

        Probe(String path, @Nullable PendingBehavior inspection) {
            this.path = path;
            this.inspection = inspection;
        }
    }
}
