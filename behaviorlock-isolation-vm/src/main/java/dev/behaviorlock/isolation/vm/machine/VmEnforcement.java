package dev.behaviorlock.isolation.vm.machine;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.isolation.support.EnforcementTable;
import dev.behaviorlock.isolation.support.agent.Agent;

/** Says which restrictions the machine holds for the host, and which rest on the guest's own kernel. */
final class VmEnforcement {
    private static final String GUEST_KERNEL =
            "the guest's kernel has no flaw that the workload can reach; with one it could forge or hide the trace";

    private VmEnforcement() {}

    /** Returns the report of a guest whose sandbox was verified, and if {@code probed} also passed the probe's trial. */
    static EnforcementReport report(Accelerator accelerator, Capabilities granted, boolean probed) {
        String machine = accelerator == Accelerator.KVM
                ? "QEMU and the host's KVM have no flaw that a guest can reach"
                : "QEMU has no flaw that a guest can reach; its emulation is not made to be a boundary, so its confinement counts";
        EnforcementTable table = Agent.enforcement(VmRunner.ID, granted, probed)
                .enforce(
                        Restriction.FILESYSTEM,
                        "a read-only image, no directory of the host, no disk to write to",
                        true,
                        "the image is trusted and holds no secret")
                .enforce(
                        Restriction.NETWORK,
                        "a guest without a network device"
                                + (granted.destinations().isEmpty() ? "" : ", and a relay to the gateway"),
                        true)
                .enforce(Restriction.DEVICES, "five devices of the guest, none of the host", probed)
                .enforce(Restriction.UNIX_SOCKETS, "the guest shares no file with the host", true)
                .enforce(
                        Restriction.IDENTITY,
                        "uid 65532 of the guest with no capability, no_new_privs; QEMU is not root on the host",
                        probed)
                .enforce(
                        Restriction.NAMESPACES,
                        "a kernel of its own under " + accelerator.id()
                                + ", in a QEMU that bubblewrap and seccomp confine",
                        true,
                        machine)
                .enforce(
                        Restriction.TRACER,
                        "strace as another user of the guest, writing to a port of the machine",
                        probed,
                        GUEST_KERNEL)
                .enforce(
                        Restriction.GUARDS,
                        "the guest's seccomp, strace's fault injection and a read-only /proc",
                        probed,
                        GUEST_KERNEL,
                        "no second thread changes an argument after the tracer has read it")
                .enforce(
                        Restriction.MEMORY,
                        "the guest's memory cgroup, which also holds scratch files and the tracer, within the machine's size",
                        true)
                .enforce(
                        Restriction.CPU,
                        "the counter of the guest's cgroup, read every 50 ms",
                        true,
                        "the guest tells the truth; otherwise the wall time bounds it");
        if (accelerator.slowdown > 1) {
            table.enforce(
                    Restriction.WALL_TIME,
                    "the guest's clock, and a timer on the host of " + accelerator.slowdown + " times the limit",
                    false);
        }
        return table.build();
    }
}
