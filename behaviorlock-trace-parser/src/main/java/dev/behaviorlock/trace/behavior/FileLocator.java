package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.trace.state.FileTree;
import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CallOutcome;
import dev.behaviorlock.trace.syntax.Syscall;
import org.jspecify.annotations.Nullable;

/** Establishes which file a call's arguments name. What {@code -y} says overrides what was followed. */
final class FileLocator {
    private static final int AT_FDCWD = -100;

    private final FileTree tree;
    private boolean descriptorsAnnotated;
    private boolean directoriesAnnotated;

    FileLocator(FileTree tree) {
        this.tree = tree;
    }

    boolean isAnnotated() {
        return descriptorsAnnotated;
    }

    /** Returns the file of a call, or null if it names none. */
    @Nullable
    String file(Task task, Call call) {
        Syscall syscall = call.syscall();
        boolean follow = syscall.follows() && !call.has(syscall.flags(), "AT_SYMLINK_NOFOLLOW", 0x100);
        return file(task, call, syscall.directory(), syscall.path(), follow);
    }

    @Nullable
    String file(Task task, Call call, int directory, int index, boolean follow) {
        String path = call.string(index);
        if (path != null && !path.isEmpty()) {
            String base = directory(task, call, directory);
            boolean noDirectory = base == null || call.failedWith("EBADF");
            return noDirectory && path.charAt(0) != '/'
                    ? null
                    : tree.resolve(task, base == null ? "/" : base, path, follow);
        }
        if (isOnDescriptor(call, directory, index)) {
            return call.failedWith("EBADF") || call.failedWith("ENOENT") ? null : directory(task, call, directory);
        }
        // The tracer could not read a name that the kernel could, as in a process that made itself undumpable.
        boolean unread = path == null && call.outcome() != CallOutcome.UNKNOWN && !call.failedWith("EFAULT");
        return unread && !call.startsWith(index, "NULL") ? Paths.UNKNOWN : null;
    }

    static boolean isOnDescriptor(Call call, int directory, int index) {
        return directory >= 0
                && call.syscall().kind() != Syscall.Kind.OPEN
                && (index < 0 || call.startsWith(index, "\"\"") || call.startsWith(index, "NULL"));
    }

    /** Returns the path of a descriptor or of the working directory, or null for a descriptor that is no file. */
    @Nullable
    String directory(Task task, Call call, int index) {
        if (index < 0) {
            return task.directory.path;
        }
        String shown = call.annotation(index);
        // The tracer cannot describe the descriptors of a task that is being killed.
        boolean alive = call.outcome() != CallOutcome.UNKNOWN;
        if (call.startsWith(index, "AT_FDCWD") || call.number(index, 0) == AT_FDCWD) {
            if (shown != null) {
                directoriesAnnotated = true;
                task.directory.path = shown.startsWith("/") ? tree.real(task, shown) : Paths.UNKNOWN;
            } else if (directoriesAnnotated && alive) {
                task.directory.path = Paths.UNKNOWN;
            }
            return task.directory.path;
        }
        if (shown != null) {
            return described(task, shown);
        }
        int descriptor = (int) call.number(index, -1);
        Object known = descriptorsAnnotated && alive ? null : task.descriptors.get(descriptor);
        if (known instanceof String path) {
            return path;
        }
        boolean inherited =
                descriptor <= 2 && !descriptorsAnnotated && call.syscall().path() < 0;
        return known != null || !alive || inherited ? null : Paths.UNKNOWN;
    }

    /** Returns the path in an annotation, or null where it describes a pipe, a socket or a memory file. */
    @Nullable
    String described(Task task, String annotation) {
        descriptorsAnnotated = true;
        return annotation.startsWith("/") && !annotation.startsWith("/memfd:") ? tree.real(task, annotation) : null;
    }
}
