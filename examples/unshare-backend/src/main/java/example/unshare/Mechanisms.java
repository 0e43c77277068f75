package example.unshare;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Enforcement;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import java.util.List;

/** Says what stands behind each restriction. Only what {@link Inside#verify} checks counts as tested. */
final class Mechanisms {
    private static final String WATCHDOG = "a look from the host every 50 ms";

    private Mechanisms() {}

    static EnforcementReport report(Capabilities granted) {
        Limits limits = granted.limits();
        List<Enforcement> entries = List.of(
                entry(
                        Restriction.FILESYSTEM,
                        "scratch " + granted.scratch(),
                        "a read-only root",
                        "/usr holds no secret"),
                entry(Restriction.ENVIRONMENT, granted.variables(), "an execve with only the step's variables"),
                entry(Restriction.NETWORK, "none", "a network namespace with only loopback"),
                entry(Restriction.PROCESS_CREATION, granted.processCreation() ? "granted" : "none", "a seccomp filter"),
                entry(Restriction.DEVICES, "none", "a /dev with five harmless devices"),
                entry(Restriction.UNIX_SOCKETS, "none", "mount and network namespaces"),
                entry(Restriction.IDENTITY, "not root", "setpriv, a user namespace, no capability, no_new_privs"),
                entry(Restriction.NAMESPACES, "none shared", "unshare", "the kernel has no flaw within reach"),
                entry(Restriction.TRACER, "out of reach", "strace outside the pid and mount namespaces"),
                entry(
                        Restriction.GUARDS,
                        "all",
                        "a seccomp filter and errors injected by strace",
                        "no thread rewrites an argument after the tracer has read it"),
                entry(Restriction.WALL_TIME, limits.wallTime(), WATCHDOG),
                entry(
                        Restriction.MEMORY,
                        limits.memoryBytes() + " bytes",
                        WATCHDOG,
                        "the host can bear kernel buffers, unmapped shared pages and what is allocated between two looks"),
                entry(
                        Restriction.CPU,
                        limits.cpuTime(),
                        WATCHDOG,
                        "the wall time bounds children that nobody waits for"),
                entry(Restriction.PROCESSES, limits.processes(), "RLIMIT_NPROC", "Linux 5.14 or later"),
                entry(Restriction.DESCRIPTORS, limits.descriptors(), "RLIMIT_NOFILE"),
                entry(Restriction.FILE_SIZE, limits.fileBytes() + " bytes", "RLIMIT_FSIZE"),
                entry(Restriction.DISK, limits.diskBytes() + " bytes", "a sized tmpfs"),
                entry(Restriction.OUTPUT, limits.outputBytes() + " bytes", "counted as it is read"),
                entry(Restriction.TRACE, limits.traceBytes() + " bytes", "counted as it is read"));
        return EnforcementReport.builder()
                .backend(UnshareRunner.ID)
                .profile(granted.profile())
                .restrictions(entries)
                .build();
    }

    private static Enforcement entry(Restriction restriction, Object declared, String mechanism, String... assumed) {
        return Enforcement.builder()
                .restriction(restriction)
                .declared(declared.toString())
                .mechanism(mechanism)
                .assumptions(List.of(assumed))
                .tested(restriction.equals(Restriction.NAMESPACES) || restriction.equals(Restriction.IDENTITY))
                .build();
    }
}
