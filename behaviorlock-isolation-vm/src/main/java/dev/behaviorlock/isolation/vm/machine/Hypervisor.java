package dev.behaviorlock.isolation.vm.machine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.vm.guest.GuestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * QEMU on this host, and the programs that confine it.
 *
 * @param user the id that QEMU takes because the caller is root, or 0 if it keeps the caller's
 */
record Hypervisor(Path qemu, String version, Accelerator accelerator, Path bwrap, Path perl, int user) {
    static final Path KVM = Path.of("/dev/kvm");
    static final String EMULATE = "choose emulation, which is much slower, with --backend-option accel=tcg";

    private static final String QEMU = "qemu-system-x86_64";
    private static final String OLDEST = "6.2";

    /** Finds the programs. {@code chosen} is the path of QEMU, if the user gave one. */
    static Hypervisor find(@Nullable String chosen, Accelerator accelerator) {
        GuestStore.requireSupportedHost();
        Path qemu = chosen == null
                ? program(QEMU)
                : Programs.executable(chosen)
                        .orElseThrow(() -> new SetupException(chosen + " is no program", "correct the option qemu"));
        try {
            String version = Programs.version(Programs.output(
                    Programs.command(qemu.toString(), "--version").start()));
            if (!Programs.isAtLeast(version, OLDEST)) {
                throw new SetupException(
                        qemu + " has the version '" + version + "'", "install QEMU " + OLDEST + " or later");
            }
            boolean root = Files.readAllLines(Path.of("/proc/self/status"), ISO_8859_1).stream()
                    .anyMatch(line ->
                            line.startsWith("Uid:") && List.of(line.split("\t")).contains("0"));
            return new Hypervisor(
                    qemu.toRealPath(),
                    version,
                    accelerator,
                    program("bwrap"),
                    program("perl"),
                    root ? SystemFiles.WORKLOAD_ID : 0);
        } catch (IOException e) {
            throw new SetupException(qemu + " does not start: " + e.getMessage(), "install QEMU again");
        }
    }

    private static Path program(String name) {
        return Programs.find(name, Programs.SYSTEM, Programs.searchPath())
                .orElseThrow(() -> new SetupException(
                        name + " is missing", "run: sudo apt-get install qemu-system-x86 bubblewrap perl-base"));
    }

    /** Returns the group that QEMU must keep in order to use KVM, or 0 if it needs none. */
    int kvmGroup(Path device) {
        if (accelerator != Accelerator.KVM) {
            return 0;
        }
        try {
            int mode = (Integer) Files.getAttribute(device, "unix:mode");
            int group = (Integer) Files.getAttribute(device, "unix:gid");
            if (user == 0 ? Files.isReadable(device) && Files.isWritable(device) : (mode & 0006) == 0006) {
                return 0;
            } else if (user == 0) {
                throw new SetupException(
                        "you may not use " + device,
                        "join its group, as with 'sudo adduser $USER kvm', and log in again; or " + EMULATE);
            } else if (group == 0 || (mode & 0060) != 0060) {
                throw new SetupException(
                        "only root may use " + device + ", and QEMU never runs as root",
                        "give it to a group, as with 'chgrp kvm " + device + " && chmod g+rw " + device + "'; or "
                                + EMULATE);
            }
            return group;
        } catch (IOException e) {
            throw new SetupException(
                    "there is no " + device,
                    "turn on virtualization in the firmware, or nested virtualization for this machine; or " + EMULATE);
        }
    }
}
