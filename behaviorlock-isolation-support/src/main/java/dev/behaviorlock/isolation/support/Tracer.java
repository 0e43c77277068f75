package dev.behaviorlock.isolation.support;

import java.util.ArrayList;
import java.util.List;

/** The options that make strace write the trace's dialect and refuse the ways out of observation. */
public final class Tracer {
    /** The dialect that these options give. */
    public static final int DIALECT = 1;

    /** An earlier strace takes the same options, but leaves out the working directory of a relative path. */
    public static final String OLDEST = "5.16";

    /**
     * Until its first traced call strace stops a new thread at every call, filter or not. Every thread begins with
     * set_robust_list, so tracing that lets the filter take over at once.
     */
    private static final String LIFE_CYCLE = "clone clone3 fork vfork execve execveat chdir set_robust_list";

    /** A process that SIGKILL ends, with none of these aimed at it, was killed from outside. */
    static final List<String> SIGNALLING = List.of("kill", "tkill", "tgkill", "pidfd_send_signal");

    /** These are no behavior, but starting a child or a worker fails at them when descriptors have run out. */
    private static final String PLUMBING = "pipe pipe2 socketpair eventfd2";

    private static final String OBSERVED = "open openat openat2 creat stat lstat newfstatat statx statfs access"
            + " faccessat faccessat2 readlink readlinkat getdents getdents64 fchdir mkdir mkdirat mknod mknodat rmdir"
            + " unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat truncate ftruncate fallocate"
            + " chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat futimesat setxattr lsetxattr"
            + " fsetxattr removexattr lremovexattr fremovexattr getxattr lgetxattr listxattr llistxattr"
            + " inotify_add_watch fanotify_mark mmap memfd_create socket connect bind listen accept accept4 sendto"
            + " sendmsg sendmmsg nanosleep clock_nanosleep epoll_create1 unshare setns chroot mount open_tree";

    /** Most of a trace is these. No rule reads the status that they return, so strace need not fetch and print it. */
    private static final String FILE_STATUS = "stat lstat newfstatat statx";

    private static final String UNIMPLEMENTED =
            "io_uring_setup io_uring_enter io_uring_register name_to_handle_at open_by_handle_at uselib";

    private static final String FORBIDDEN = "seccomp ptrace process_vm_readv process_vm_writev pidfd_getfd bpf"
            + " perf_event_open userfaultfd add_key keyctl request_key";

    /** These hold memory that no process's status shows. */
    static final List<String> UNCOUNTED_MEMORY = List.of("memfd_create", "memfd_secret", "shmget", "msgget", "semget");

    private Tracer() {}

    /**
     * Returns strace's options, without {@code -o} and the command.
     *
     * @param observe whether the trace is kept; otherwise only what gives outcomes and denials is traced
     * @param memoryWatchdog whether memory is bounded by looking at processes, not by a cgroup
     */
    public static List<String> arguments(boolean observe, boolean memoryWatchdog) {
        String unimplemented = UNIMPLEMENTED + (memoryWatchdog ? " " + String.join(" ", UNCOUNTED_MEMORY) : "");
        String traced = String.join(" ", LIFE_CYCLE, String.join(" ", SIGNALLING), unimplemented, FORBIDDEN)
                + (observe ? " " + OBSERVED + " " + PLUMBING : "");
        List<String> options =
                new ArrayList<>(List.of("-f", "-q", "--seccomp-bpf", "--pidns-translation", "-y", "-s", "4096"));
        options.add("--signal=!SIGCHLD");
        options.add("--verbose=!" + whereKnown(FILE_STATUS));
        options.add("--trace=" + whereKnown(traced));
        options.add("--inject=" + whereKnown(unimplemented) + ":error=ENOSYS");
        options.add("--inject=" + whereKnown(FORBIDDEN) + ":error=EPERM");
        return options;
    }

    /** A question mark lets strace pass over a call that the architecture lacks. */
    private static String whereKnown(String calls) {
        return "?" + calls.replace(" ", ",?");
    }
}
