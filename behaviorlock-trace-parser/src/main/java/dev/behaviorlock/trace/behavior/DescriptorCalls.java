package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.trace.state.Descriptors;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.RawValue;

/** The calls that only change a descriptor table. */
final class DescriptorCalls {
    static void closeRange(Task task, Call call) {
        if (call.succeeded()) {
            task.descriptors = call.has(2, "CLOSE_RANGE_UNSHARE", 2) ? task.descriptors.copy() : task.descriptors;
            long last = call.number(1, -1);
            task.descriptors.closeRange(
                    call.number(0, 0), last < 0 ? Long.MAX_VALUE : last, call.has(2, "CLOSE_RANGE_CLOEXEC", 4));
        }
    }

    static void duplicate(Task task, Call call, boolean closesOnExec) {
        if (call.succeeded() && call.result() != call.leadingDescriptor()) {
            task.descriptors.set((int) call.result(), task.descriptors.get(call.leadingDescriptor()), closesOnExec);
        }
    }

    static void control(Task task, Call call) {
        if (!call.succeeded()) {
            return;
        }
        boolean fcntl = call.syscall().name().startsWith("fcntl");
        long command = fcntl ? call.number(1, -1) : -1;
        if (command == 1030 || call.has(1, "F_DUPFD_CLOEXEC", 0)) {
            duplicate(task, call, true);
        } else if (command == 0 || call.has(1, "F_DUPFD", 0)) {
            duplicate(task, call, false);
        } else if (command == 2 || call.has(1, "F_SETFD", 0)) {
            task.descriptors.closeOnExec(call.leadingDescriptor(), call.has(2, "FD_CLOEXEC", 1));
        } else if (call.has(1, "FIOCLEX", 0) || call.has(1, "FIONCLEX", 0)) {
            task.descriptors.closeOnExec(call.leadingDescriptor(), call.has(1, "FIOCLEX", 0));
        }
    }

    static void pair(Task task, Call call) {
        boolean sockets = call.syscall().name().equals("socketpair");
        boolean closesOnExec = call.has(1, sockets ? "SOCK_CLOEXEC" : "O_CLOEXEC", 0x80000);
        for (RawValue end :
                call.value(call.succeeded() ? (sockets ? 3 : 0) : -1).children()) {
            Long descriptor = end.number();
            if (descriptor != null) {
                task.descriptors.set(descriptor.intValue(), Descriptors.NO_FILE, closesOnExec);
            }
        }
    }

    static void unshare(Task task, Call call) {
        if (call.succeeded() && call.has(0, "CLONE_FILES", 0x400)) {
            task.descriptors = task.descriptors.copy();
        }
        if (call.succeeded()
                && (call.has(0, "CLONE_FS", 0x200)
                        || call.has(0, "CLONE_NEWNS", 0x20000)
                        || call.has(0, "CLONE_NEWUSER", 0x10000000))) {
            task.directory = new Task.Directory(task.directory.path);
        }
        if (call.succeeded() && call.has(0, "CLONE_NEWPID", 0x20000000)) {
            task.childrenNested = true;
        }
    }
}
