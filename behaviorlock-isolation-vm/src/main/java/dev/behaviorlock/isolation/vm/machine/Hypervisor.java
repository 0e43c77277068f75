package dev.behaviorlock.isolation.vm.machine;

import dev.behaviorlock.isolation.support.ProcessStatus;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.vm.guest.GuestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * QEMU on this host, and the programs that confine it.
 *
 * @param user the id that QEMU takes because the caller is root, or 0 if it keeps the caller's
 */
record Hypervisor(Path qemu, String version, Accelerator accelerator, Path bwrap, Path perl, int user) {
    static final Path KVM = Path.of("/dev/kvm");
    static final String EMULATE = "choose emulation, which is much slower, with the backend option accel=tcg";

    /** Finds the programs. {@code chosen} is the path of QEMU, if the user gave one. */
    static Hypervisor find(@Nullable String chosen, Accelerator accelerator) {
        GuestStore.requireSupportedHost();
        Path command = Programs.required("qemu-system-x86_64", chosen, "qemu-system-x86");
        try {
            Path qemu = command.toRealPath();
            String version = Programs.requireVersion(
                    "QEMU", Programs.ask(List.of(qemu.toString(), "--version"), Map.of()), "6.2");
            Path bwrap = Programs.required("bwrap", null, "bubblewrap");
            Path perl = Programs.required("perl", null, "perl");
            return new Hypervisor(qemu, version, accelerator, bwrap, perl, ProcessStatus.droppedUser());
        } catch (IOException e) {
            throw new SetupException(command + " does not start: " + e.getMessage(), "install QEMU again");
        }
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
