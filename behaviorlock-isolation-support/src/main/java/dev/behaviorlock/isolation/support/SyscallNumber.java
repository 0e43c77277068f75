package dev.behaviorlock.isolation.support;

/** The system calls that the guards and the helper scripts need by number. */
enum SyscallNumber {
    CAPSET(126, 91),
    CLONE(56, 220),
    CLONE3(435, 435),
    DUP3(292, 24),
    EXECVE(59, 221),
    FACCESSAT(269, 48),
    FINIT_MODULE(313, 273),
    FORK(57, SyscallNumber.ABSENT),
    IO_URING_SETUP(425, 425),
    KILL(62, 129),
    MOUNT(165, 40),
    PRCTL(157, 167),
    PRLIMIT64(302, 261),
    PTRACE(101, 117),
    REBOOT(169, 142),
    RT_SIGACTION(13, 134),
    RT_SIGPROCMASK(14, 135),
    SECCOMP(317, 277),
    SETGROUPS(116, 159),
    SETHOSTNAME(170, 161),
    SETNS(308, 268),
    SETRESGID(119, 149),
    SETRESUID(117, 147),
    SETSID(112, 157),
    SOCKET(41, 198),
    STATFS(137, 43),
    TGKILL(234, 131),
    TKILL(200, 130),
    UNSHARE(272, 97),
    VFORK(58, SyscallNumber.ABSENT);

    static final int ABSENT = -1;

    private final int x86;
    private final int arm;

    SyscallNumber(int x86, int arm) {
        this.x86 = x86;
        this.arm = arm;
    }

    int on(Architecture architecture) {
        return architecture == Architecture.X86_64 ? x86 : arm;
    }
}
