package dev.behaviorlock.trace.state;

import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CitedLine;
import dev.behaviorlock.trace.syntax.RawValue;
import org.jspecify.annotations.Nullable;

/** A thread, or the main thread of a process. */
public final class Task {
    public final int tid;
    public final TracedProcess process;
    public Directory directory;
    public Descriptors descriptors;

    /** Whether pids in its results are those of another namespace than the tracer's. */
    boolean nested;

    /** Whether its next child begins a new pid namespace. */
    public boolean childrenNested;

    /** Whether it called exit, after which any further call under its id is another task's. */
    public boolean exiting;

    long birth;
    boolean stale;

    Task(int tid, TracedProcess process, Directory directory, Descriptors descriptors) {
        this.tid = tid;
        this.process = process;
        this.directory = directory;
        this.descriptors = descriptors;
    }

    /** A working directory, which tasks may share. */
    public static final class Directory {
        public String path;

        public Directory(String path) {
            this.path = path;
        }
    }

    /** A call that creates a task, from when it begins until its child is known. */
    static final class Creation {
        final Task caller;
        final CitedLine site;
        final boolean thread;
        final boolean sharesDirectory;
        final boolean sharesDescriptors;
        final boolean newNamespace;
        boolean returned;
        int innerPid;
        final long births;

        @Nullable
        Task child;

        Creation(Task caller, Call call, long births) {
            RawValue flags = Tasks.flags(call);
            this.caller = caller;
            this.site = call.site();
            this.births = births;
            thread = flags.has("CLONE_THREAD", 0x10000);
            sharesDirectory = flags.has("CLONE_FS", 0x200);
            sharesDescriptors = flags.has("CLONE_FILES", 0x400);
            newNamespace = flags.has("CLONE_NEWPID", 0x20000000) || caller.childrenNested;
        }
    }
}
