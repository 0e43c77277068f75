/*
 * System calls that Node cannot make: `calls NAME`. It uses no library, so that it runs in any image.
 * It exits with 0 when the call worked, with 1 when it failed, and with 2 for a name that it does not know.
 */
#if defined(__x86_64__)
enum { WRITE = 1, MMAP = 9, NANOSLEEP = 35, CLONE = 56, WAIT4 = 61, GETPID = 39, PTRACE = 101, PRCTL = 157,
       EXIT = 231, OPENAT = 257, UNSHARE = 272, VM_WRITEV = 311, SECCOMP = 317, FCNTL = 72 };
__asm__(".globl _start\n_start: mov %rsp, %rdi\ncall begin");

static long call(long number, long a, long b, long c, long d, long e, long f) {
    register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
}
#elif defined(__aarch64__)
enum { WRITE = 64, MMAP = 222, NANOSLEEP = 101, CLONE = 220, WAIT4 = 260, GETPID = 172, PTRACE = 117, PRCTL = 167,
       EXIT = 94, OPENAT = 56, UNSHARE = 97, VM_WRITEV = 271, SECCOMP = 277, FCNTL = 25 };
__asm__(".globl _start\n_start: mov x0, sp\nbl begin");

static long call(long number, long a, long b, long c, long d, long e, long f) {
    register long x8 __asm__("x8") = number, x0 __asm__("x0") = a, x1 __asm__("x1") = b, x2 __asm__("x2") = c,
        x3 __asm__("x3") = d, x4 __asm__("x4") = e, x5 __asm__("x5") = f;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5) : "memory");
    return x0;
}
#else
#error "the test kit knows x86_64 and aarch64"
#endif

enum { IO_URING_SETUP = 425, CLONE3 = 435, SIGCHLD = 17, UNTRACED = 0x800000, NEW_USER = 0x10000000, MIB = 1 << 20 };

static long zeroes[32];
static const long allow_all = 0x7fff000000000006;
static const long filter[] = {1, (long)&allow_all};

static void leave(long code) { call(EXIT, code, 0, 0, 0, 0, 0); }

static void nap(long seconds) {
    long time[] = {seconds, 0};
    call(NANOSLEEP, (long)time, 0, 0, 0, 0, 0);
}

static int is(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return *a == *b;
}

static long reaped(long child) {
    if (child == 0) leave(0);
    return child < 0 ? child : call(WAIT4, child, 0, 0, 0, 0, 0);
}

/* Prints a dot for each child, since the backend may end the run at the limit. */
static long forks(void) {
    for (int i = 0; i < 200; i++) {
        long child = call(CLONE, SIGCHLD, 0, 0, 0, 0, 0);
        if (child < 0) return child;
        if (child == 0) nap(30), leave(0);
        call(WRITE, 1, (long)".", 1, 0, 0, 0);
    }
    return 0;
}

static long shared_memory(void) {
    long start = call(MMAP, 0, 768L * MIB, 3, 0x21, -1, 0);
    if (start < 0) return start;
    for (long at = 0; at < 768L * MIB; at += 4096) ((volatile char *)start)[at] = 1;
    nap(30);
    return 0;
}

static long large_file(void) {
    long file = call(OPENAT, -100, (long)"large", 0101, 0600, 0, 0), result = 0;
    for (long size = 0; size < 4 * MIB && result >= 0; size += sizeof zeroes)
        result = call(WRITE, file, (long)zeroes, sizeof zeroes, 0, 0, 0);
    return result;
}

static long inherited(void) {
    for (long fd = 3; fd < 1024; fd++)
        if (call(FCNTL, fd, 1, 0, 0, 0, 0) >= 0) return 0;
    return -1;
}

static long run(const char *name) {
    if (is(name, "nothing")) return 0;
    if (is(name, "forks")) return forks();
    if (is(name, "shared-memory")) return shared_memory();
    if (is(name, "large-file")) return large_file();
    if (is(name, "inherited")) return inherited();
    if (is(name, "io_uring")) return call(IO_URING_SETUP, 1, (long)zeroes, 0, 0, 0, 0);
    if (is(name, "untraced")) return reaped(call(CLONE, UNTRACED | SIGCHLD, 0, 0, 0, 0, 0));
    if (is(name, "ptrace")) return call(PTRACE, 0, 0, 0, 0, 0, 0);
    if (is(name, "unshare")) return call(UNSHARE, NEW_USER, 0, 0, 0, 0, 0);
    if (is(name, "clone-user")) return reaped(call(CLONE, NEW_USER | SIGCHLD, 0, 0, 0, 0, 0));
    if (is(name, "clone3")) {
        zeroes[0] = UNTRACED, zeroes[4] = SIGCHLD;
        return reaped(call(CLONE3, (long)zeroes, 64, 0, 0, 0, 0));
    }
    if (is(name, "vm-write")) {
        long span[] = {(long)zeroes, 1};
        return call(VM_WRITEV, call(GETPID, 0, 0, 0, 0, 0, 0), (long)span, 1, (long)span, 1, 0);
    }
    if (is(name, "seccomp") || is(name, "prctl")) {
        call(PRCTL, 38, 1, 0, 0, 0, 0);
        return is(name, "prctl") ? call(PRCTL, 22, 2, (long)filter, 0, 0, 0)
                                 : call(SECCOMP, 1, 0, (long)filter, 0, 0, 0);
    }
#if defined(__x86_64__)
    if (is(name, "x32")) return call(0x40000000 | GETPID, 0, 0, 0, 0, 0, 0);
    if (is(name, "32-bit")) {
        long result = 20;
        __asm__ volatile("int $0x80" : "+a"(result) : : "r8", "r9", "r10", "r11", "memory");
        return result;
    }
#endif
    leave(2);
    return 0;
}

void begin(char **stack) { leave(run(stack[2]) < 0); }
