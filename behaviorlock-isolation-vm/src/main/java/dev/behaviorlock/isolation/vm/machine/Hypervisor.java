package dev.behaviorlock.isolation.vm.machine;

import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.isolation.support.ProcessStatus;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.vm.guest.GuestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * QEMU on this host, and the programs that confine it.
 *
 * @param files what QEMU needs of the host outside the directories that it always sees
 * @param user the id that QEMU takes because the caller is root, or 0 if it keeps the caller's
 */
record Hypervisor(
        Path qemu, Set<Path> files, String version, Accelerator accelerator, Path bwrap, Path perl, int user) {
    static final Path KVM = Path.of("/dev/kvm");
    static final String EMULATE = "choose emulation, which is much slower, with the backend option accel=tcg";

    /** Where builds of QEMU keep their modules, one of which may be the emulator, seen from the program's directory. */
    private static final List<String> MODULES = List.of("../lib/qemu", "../lib64/qemu", "../lib/x86_64-linux-gnu/qemu");

    /** Finds the programs. {@code chosen} is the path of QEMU, if the user gave one. */
    static Hypervisor find(@Nullable String chosen, Accelerator accelerator) {
        GuestStore.requireSupportedHost();
        Path command = Programs.required("qemu-system-x86_64", chosen, "qemu-system-x86");
        try {
            Path qemu = command.toRealPath();
            String version = Programs.requireVersion(
                    "QEMU", Programs.ask(List.of(qemu.toString(), "--version"), Map.of(), Programs.PATIENCE), "6.2");
            Path bwrap = Programs.required("bwrap", null, "bubblewrap");
            Path perl = Programs.required("perl", null, "perl");
            return new Hypervisor(qemu, filesOf(qemu), version, accelerator, bwrap, perl, ProcessStatus.droppedUser());
        } catch (IOException e) {
            throw new SetupException(command + " does not start: " + e.getMessage(), "install QEMU again");
        }
    }

    /**
     * Returns the program, libraries, firmware and modules of a QEMU outside {@code /usr}. Its prefix may hold anything
     * else, a home directory included, so it gets single files and not the prefix.
     */
    private static Set<Path> filesOf(Path qemu) throws IOException {
        if (qemu.startsWith("/usr")) {
            return Set.of();
        }
        Set<Path> files = new TreeSet<>(Programs.librariesOf(qemu));
        files.add(qemu);
        String firmware = Programs.ask(List.of(qemu.toString(), "-L", "help"), Map.of(), Programs.PATIENCE);
        Stream<Path> directories =
                Stream.concat(firmware.lines().map(Path::of), MODULES.stream().map(qemu::resolveSibling));
        for (Path directory : directories.map(Path::normalize).toList()) {
            if (directory.isAbsolute() && Files.isDirectory(directory)) {
                files.addAll(Directories.list(directory));
            }
        }
        files.removeIf(file -> !Files.isRegularFile(file)
                || Stream.of("/usr", "/bin", "/lib", "/lib64").anyMatch(file::startsWith));
        return files;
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
