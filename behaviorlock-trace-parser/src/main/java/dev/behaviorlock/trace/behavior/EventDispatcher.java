package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.state.Tasks;
import dev.behaviorlock.trace.state.TracedProcess;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CallCursor;
import dev.behaviorlock.trace.syntax.Syscall.Kind;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Hands each event of a trace to whatever knows its meaning. */
final class EventDispatcher {
    private static final String EXITED = "+++ exited with ";

    private final RunState run;
    private final Tasks tasks;
    private final Processes processes;
    private final FileCalls files;
    private final ExecCalls programs;
    private final ControlCalls control;
    private final NetworkCalls network;
    private final LimitRefusals refusals;
    private boolean showsEnds;

    EventDispatcher(RunState run, Tasks tasks, Processes processes, SinkholeLog sinkhole) {
        this.run = run;
        this.tasks = tasks;
        this.processes = processes;
        FileLocator locator = new FileLocator(run.tree);
        FileAccesses accesses = new FileAccesses(run, processes);
        files = new FileCalls(run, tasks, processes, locator, accesses, new OpenFlags.Reader());
        programs = new ExecCalls(run, tasks, processes, locator, accesses);
        control = new ControlCalls(run, processes);
        refusals = new LimitRefusals(run);
        network = new NetworkCalls(run, processes, sinkhole);
    }

    /** Returns whether the trace shows any process ending, as one made with {@code -qq} and a filter does not. */
    boolean showsEnds() {
        return showsEnds;
    }

    /** Handles the cursor's event, and returns the task that it created, if any. */
    @Nullable
    Task handle(CallCursor cursor, CallCursor.Event event) throws IOException {
        Task task = tasks.of(cursor, event);
        Call call = cursor.call();
        if (event == CallCursor.Event.CALL) {
            return call(task, call, cursor);
        }
        if (event == CallCursor.Event.CREATING) {
            call.parse();
            tasks.creating(task, call);
        } else {
            notice(task, call, cursor.notice(), event == CallCursor.Event.EXIT);
        }
        return null;
    }

    private void notice(Task task, Call line, String text, boolean exit) {
        if (text.startsWith("+++ killed by SIGSYS")
                || (text.startsWith("--- SIGSYS") && text.contains("SYS_SECCOMP"))) {
            control.guardSignal(task, line, text);
        }
        if (!exit) {
            refusals.notice(task, text);
            return;
        }
        TracedProcess process = task.process;
        showsEnds = true;
        if (task.tid == process.pid) {
            String code =
                    text.startsWith(EXITED) ? text.substring(EXITED.length()).replace(" +++", "") : "";
            process.exitCode = Paths.isNumber(code) && code.length() <= 3 ? Integer.valueOf(code) : null;
            process.ended = true;
            process.endedAt = run.capture.survivors().isEmpty() ? null : line.site();
        }
        tasks.ended(task.tid);
    }

    private @Nullable Task call(Task task, Call call, CallCursor cursor) {
        Kind kind = call.syscall().kind();
        if (kind == Kind.CLOSE) {
            run.tree.descriptorsAreFollowed();
            task.descriptors.set(call.leadingDescriptor(), null, false);
            return null;
        }
        if ((kind == Kind.WRITE && !network.isToSocket(task, call))
                || (kind == Kind.MAP && call.mentions("MAP_PRIVATE"))) {
            return null;
        }
        if (!call.parse()) {
            cursor.tally().unreadable++;
        }
        refusals.call(task, call);
        switch (kind) {
            case OPEN -> files.open(task, call);
            case INSPECT -> files.inspect(task, call);
            case READLINK -> files.readLink(task, call);
            case LIST -> files.simple(task, ActKind.LIST, call);
            case MKDIR -> files.make(task, ActKind.MKDIR, call);
            case MKNOD -> files.make(task, ActKind.WRITE, call);
            case DELETE -> files.delete(task, call);
            case RENAME -> files.rename(task, call);
            case LINK -> files.link(task, call);
            case SYMLINK -> files.symlink(task, call);
            case TRUNCATE -> files.simple(task, ActKind.TRUNCATE, call);
            case MAP -> files.map(task, call);
            case CHMOD -> files.simple(task, ActKind.CHMOD, call);
            case CHOWN -> files.simple(task, ActKind.CHOWN, call);
            case ATTRIBUTES -> files.simple(task, ActKind.ATTRIBUTES, call);
            case CHDIR -> files.changeDirectory(task, call);
            case CLOSE_RANGE -> DescriptorCalls.closeRange(task, call);
            case DUP ->
                DescriptorCalls.duplicate(task, call, call.has(call.syscall().flags(), "O_CLOEXEC", 0x80000));
            case CONTROL -> DescriptorCalls.control(task, call);
            case PAIR -> DescriptorCalls.pair(task, call);
            case UNSHARE -> DescriptorCalls.unshare(task, call);
            case CLONE -> {
                control.creation(task, call);
                return tasks.created(task, call);
            }
            case EXEC -> programs.exec(task, call);
            case EXIT -> exit(task, call);
            case MEMFD -> control.memoryFile(task, call);
            case TRACE -> control.trace(task, call);
            case ESCAPE -> control.escape(task, call);
            case PRCTL -> control.processControl(task, call);
            case URING -> control.ring(task, call);
            case EVENT_LOOP -> processes.activity(task.process).madeEventLoop(task);
            case CLOCK -> control.clock(task, ActKind.CLOCK, call);
            case SLEEP -> control.clock(task, ActKind.SLEEP, call);
            case SOCKET -> network.socket(task, call);
            case SOCKET_OPTION -> network.option(task, call);
            case CONNECT -> network.connect(task, call);
            case SEND, WRITE -> network.send(task, call);
            case BIND -> network.bind(task, call);
            case LISTEN -> network.listen(task, call);
            case ACCEPT -> network.accept(task, call);
            case UNKNOWN, IGNORED, CLOSE -> {}
        }
        return null;
    }

    /** With {@code -qq} this call is all that shows a process's end. */
    private void exit(Task task, Call call) {
        boolean group = call.syscall().name().equals("exit_group");
        // A main thread that exits alone leaves its process running.
        task.exiting = group || task.tid != task.process.pid;
        if (group) {
            showsEnds = true;
            task.process.ended = true;
            task.process.exitCode = (int) (call.number(0, 0) & 0xff);
        }
    }
}
