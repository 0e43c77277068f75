package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.isolation.support.EnforcementTable;

/** Says what stands behind each restriction in this backend. */
final class Mechanisms {
    private static final String WATCHDOG = "a watchdog on the host that looks every 50 ms";

    private Mechanisms() {}

    /**
     * Returns the report of a sandbox that has been verified from the host.
     *
     * @param probed whether the self-test has passed on this host
     */
    static EnforcementReport report(HostSetup host, Capabilities granted, Cgroups cgroups, boolean probed) {
        EnforcementTable table = new EnforcementTable(BubblewrapRunner.ID, granted)
                .enforce(
                        Restriction.FILESYSTEM,
                        "a mount namespace with a read-only root",
                        true,
                        "the host's /usr holds no secret outside its etc, src and home directories")
                .enforce(Restriction.ENVIRONMENT, "an execve with exactly the step's variables", probed)
                .enforce(
                        Restriction.NETWORK,
                        granted.destinations().isEmpty()
                                ? "a network namespace with only loopback"
                                : "a network namespace with only loopback, and a relay to the gateway",
                        true)
                .enforce(Restriction.DEVICES, "a read-only /dev with single devices", probed)
                .enforce(
                        Restriction.UNIX_SOCKETS,
                        "mount and network namespaces",
                        true,
                        "no socket is made inside a granted root during the run")
                .enforce(
                        Restriction.IDENTITY,
                        (host.isRoot() ? "root dropped on the host, " : "")
                                + "a user namespace, no capability, no_new_privs",
                        true)
                .enforce(
                        Restriction.NAMESPACES,
                        "new user, mount, pid, network, IPC, UTS and cgroup namespaces",
                        true,
                        "the kernel has no flaw that the workload can reach")
                .enforce(Restriction.TRACER, "strace outside the sandbox's namespaces, writing to a pipe", true)
                .enforce(
                        Restriction.GUARDS,
                        "a seccomp filter, errors injected by strace, and a read-only /proc",
                        probed,
                        "no thread rewrites an argument between the tracer's reading it and the kernel's")
                .enforce(
                        Restriction.PROCESSES,
                        "RLIMIT_NPROC in the sandbox's user namespace",
                        probed,
                        "Linux 5.14 or later, which counts each user namespace apart")
                .enforce(Restriction.DESCRIPTORS, "RLIMIT_NOFILE", probed)
                .enforce(Restriction.FILE_SIZE, "RLIMIT_FSIZE", probed)
                .enforce(Restriction.DISK, "a sized tmpfs, and a watchdog on the number of files", false)
                .enforce(
                        Restriction.PROCESS_CREATION,
                        granted.processCreation() ? "bounded by the limit on processes" : "a seccomp filter",
                        probed && !granted.processCreation());
        if (cgroups.boundsMemory()) {
            table.enforce(Restriction.MEMORY, cgroups.memoryMechanism(), true);
        } else {
            table.enforce(
                    Restriction.MEMORY,
                    WATCHDOG + ", with memfd_create and System V IPC refused",
                    false,
                    "the host can bear what is allocated between two looks",
                    "the host can bear kernel buffers and unmapped shared pages, which are not counted");
        }
        if (cgroups.countsCpu()) {
            table.enforce(Restriction.CPU, WATCHDOG + " at the count of " + cgroups.cpuVersion(), true);
        } else {
            table.enforce(
                    Restriction.CPU,
                    WATCHDOG,
                    false,
                    "the wall time bounds short-lived processes that nobody waits for");
        }
        return table.build();
    }
}
