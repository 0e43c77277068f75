package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.trace.syntax.Syscall.Kind;
import org.jspecify.annotations.Nullable;

/** Every system call that the normalizer knows, found by the bytes of its name. */
final class Syscalls {
    /**
     * A kind, then calls. After a name's colon, one letter for each argument: {@code d} directory or descriptor,
     * {@code p} path, {@code n} path whose last link is not followed, {@code f} flags, {@code D} and {@code P} the
     * second directory and path, {@code -} anything else.
     */
    private static final String TABLE = """
            OPEN open:pf openat:dpf openat2:dpf creat:p
            INSPECT stat:p stat64:p lstat:n lstat64:n newfstatat:dp-f fstatat64:dp-f statx:dpf access:p faccessat:dp
            INSPECT faccessat2:dp-f statfs:p statfs64:p getxattr:p lgetxattr:n listxattr:p llistxattr:n getxattrat:dpf
            INSPECT listxattrat:dpf file_getattr:dp--f inotify_add_watch:-p fanotify_mark:---dp name_to_handle_at:dn
            READLINK readlink:n readlinkat:dn
            LIST getdents:d getdents64:d
            MKDIR mkdir:n mkdirat:dn
            MKNOD mknod:n mknodat:dn
            DELETE unlink:n unlinkat:dn rmdir:n
            RENAME rename:nP renameat:dnDP renameat2:dnDPf
            LINK link:nP linkat:dnDPf
            SYMLINK symlink:-n symlinkat:-dn
            TRUNCATE truncate:p truncate64:p ftruncate:d ftruncate64:d
            MAP mmap:---fd mmap2:---fd
            CHMOD chmod:p fchmod:d fchmodat:dp fchmodat2:dp-f
            CHOWN chown:p chown32:p lchown:n lchown32:n fchown:d fchown32:d fchownat:dp--f
            ATTRIBUTES utime:p utimes:p futimesat:dp utimensat:dp-f utimensat_time64:dp-f setxattr:p lsetxattr:n
            ATTRIBUTES fsetxattr:d removexattr:p lremovexattr:n fremovexattr:d setxattrat:dpf removexattrat:dpf
            ATTRIBUTES file_setattr:dp--f
            CHDIR chdir:p fchdir:d
            CLOSE close
            CLOSE_RANGE close_range
            DUP dup dup2 dup3:--f
            CONTROL fcntl fcntl64 ioctl
            PAIR pipe pipe2 socketpair
            CLONE clone clone3 fork vfork
            UNSHARE unshare
            EXEC execve:p execveat:dp--f
            EXIT exit exit_group
            MEMFD memfd_create memfd_secret
            TRACE ptrace process_vm_readv process_vm_writev pidfd_getfd
            ESCAPE seccomp chroot pivot_root mount umount umount2 move_mount open_tree open_tree_attr fsopen fsmount
            ESCAPE fspick mount_setattr setns open_by_handle_at init_module finit_module kexec_load kexec_file_load bpf
            ESCAPE userfaultfd perf_event_open uselib
            PRCTL prctl
            URING io_uring_setup
            EVENT_LOOP epoll_create1
            CLOCK clock_gettime clock_gettime64 gettimeofday time
            SLEEP nanosleep clock_nanosleep clock_nanosleep_time64
            SOCKET socket
            SOCKET_OPTION setsockopt
            CONNECT connect
            SEND send sendto sendmsg sendmmsg
            WRITE write writev
            BIND bind
            LISTEN listen
            ACCEPT accept accept4
            IGNORED ??? ???? restart_syscall read readv pread64 preadv preadv2 pwrite64 pwritev pwritev2 lseek _llseek
            IGNORED fstat fstat64 fstatfs fstatfs64 fgetxattr flistxattr fsync fdatasync sync syncfs sync_file_range flock
            IGNORED fadvise64 fadvise64_64 fallocate readahead sendfile sendfile64 splice tee vmsplice copy_file_range
            IGNORED cachestat getcwd umask brk munmap mprotect mremap msync mincore madvise mlock mlock2 munlock mlockall
            IGNORED munlockall mseal membarrier mbind get_mempolicy set_mempolicy pkey_alloc pkey_free pkey_mprotect
            IGNORED map_shadow_stack poll ppoll ppoll_time64 select _newselect pselect6 pselect6_time64 epoll_create
            IGNORED epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd eventfd2 signalfd signalfd4
            IGNORED timerfd_create timerfd_settime timerfd_gettime inotify_init inotify_init1 inotify_rm_watch
            IGNORED rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigtimedwait rt_sigqueueinfo rt_sigsuspend
            IGNORED rt_tgsigqueueinfo sigreturn sigaltstack pause alarm getitimer setitimer timer_create timer_settime
            IGNORED timer_gettime timer_getoverrun timer_delete clock_getres times kill tkill tgkill pidfd_open
            IGNORED pidfd_send_signal wait4 waitid waitpid futex futex_time64 futex_waitv futex_wait futex_wake
            IGNORED futex_requeue set_robust_list get_robust_list set_tid_address rseq arch_prctl set_thread_area
            IGNORED get_thread_area personality getpid getppid gettid getpgrp getpgid setpgid getsid setsid getuid geteuid
            IGNORED getgid getegid getuid32 geteuid32 getgid32 getegid32 getresuid getresgid getgroups setuid setgid
            IGNORED setreuid setregid setresuid setresgid setfsuid setfsgid setgroups capget capset getrlimit ugetrlimit
            IGNORED setrlimit prlimit64 getrusage getpriority setpriority ioprio_get ioprio_set sysinfo uname sethostname
            IGNORED getrandom getcpu sched_yield sched_getaffinity sched_setaffinity sched_getparam sched_setparam
            IGNORED sched_getscheduler sched_setscheduler sched_getattr sched_setattr sched_get_priority_max
            IGNORED sched_get_priority_min sched_rr_get_interval getsockname getpeername getsockopt shutdown recv recvfrom
            IGNORED recvmsg recvmmsg io_uring_enter io_uring_register io_setup io_destroy io_getevents io_submit io_cancel
            IGNORED shmget shmat shmdt shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl statmount listmount
            IGNORED riscv_hwprobe riscv_flush_icache cacheflush
            """;

    /** A name is read as a number in this radix, which tells names apart while it fits a long. */
    static final int RADIX = 39;

    private static final int EXACT_LENGTH = 12;
    private static final byte[] DIGITS = new byte[256];
    private static final int SLOTS = 2048;
    private static final long[] CODES = new long[SLOTS];
    private static final @Nullable Syscall[] BY_HASH = new Syscall[SLOTS];

    static {
        String alphabet = "abcdefghijklmnopqrstuvwxyz0123456789_?";
        for (int i = 0; i < alphabet.length(); i++) {
            DIGITS[alphabet.charAt(i)] = (byte) (i + 1);
        }
        for (String row : TABLE.split("\n", -1)) {
            String[] words = row.split(" ", -1);
            for (int i = 1; i < words.length; i++) {
                Syscall call = parse(Kind.valueOf(words[0]), words[i]);
                long code = 0;
                for (byte c : Lexer.ascii(call.name())) {
                    code = code * RADIX + digit(c);
                }
                int slot = slot(code);
                while (BY_HASH[slot] != null) {
                    slot = (slot + 1) & (SLOTS - 1);
                }
                BY_HASH[slot] = call;
                CODES[slot] = code;
            }
        }
    }

    private Syscalls() {}

    private static Syscall parse(Kind kind, String entry) {
        int colon = entry.indexOf(':');
        if (colon < 0) {
            return Syscall.plain(entry, kind);
        }
        String shape = entry.substring(colon + 1);
        return new Syscall(
                entry.substring(0, colon),
                kind,
                shape.indexOf('d'),
                Math.max(shape.indexOf('p'), shape.indexOf('n')),
                shape.indexOf('f'),
                shape.indexOf('n') < 0,
                shape.indexOf('D'),
                shape.indexOf('P'));
    }

    /** Returns the value of a byte in a name, or 0 if no name has it. */
    static int digit(byte c) {
        return DIGITS[c & 0xff];
    }

    private static int slot(long code) {
        return (int) ((code * 0x9E3779B97F4A7C15L) >>> 40) & (SLOTS - 1);
    }

    /** Finds a call by its name and that name's number. */
    static Syscall find(byte[] b, int from, int to, long code) {
        for (int slot = slot(code); ; slot = (slot + 1) & (SLOTS - 1)) {
            Syscall call = BY_HASH[slot];
            if (call == null) {
                return Syscall.plain(Lexer.raw(b, from, to), Kind.UNKNOWN);
            }
            if (CODES[slot] == code
                    && call.name().length() == to - from
                    && (to - from <= EXACT_LENGTH || Lexer.startsWith(b, from, to, call.name()))) {
                return call;
            }
        }
    }
}
