package dev.behaviorlock.isolation.vm.machine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.vm.guest.GuestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VmRunnerTest {
    @TempDir
    Path directory;

    @Test
    void wrongOptionsAreRefused() {
        Map.of("accel", "hvf", "image", "../elsewhere", "memory", "1", "qemu", "mine", "directory", "mine")
                .forEach((name, value) -> assertThrows(
                        RequestRefusedException.class, () -> new VmRunner().configure(Map.of(name, value)), name));
    }

    @Test
    void withoutAGuestTheRemedyIsTheCommandThatBuildsIt() {
        SetupException missing =
                assertThrows(SetupException.class, () -> new GuestStore(directory.toString()).open("minimal"));

        assertEquals(
                "run: behaviorlock runner build --backend vm --minimal --backend-option directory=" + directory,
                missing.remedy());
    }

    @Test
    void aMissingQemuIsNamed() {
        Availability probed =
                new VmRunner().configure(Map.of("qemu", directory + "/absent")).probe();

        assertFalse(probed.isUsable());
        assertEquals(directory + "/absent is no program", probed.cause());
    }

    private static int kvmGroup(Accelerator accelerator, Path device) {
        return new Hypervisor(device, "", accelerator, device, device, SystemFiles.WORKLOAD_ID).kvmGroup(device);
    }

    @Test
    void kvmThatQemusUserCannotOpenIsRefusedWithEmulationAsTheOtherWay() throws IOException {
        Path device = directory.resolve("kvm");
        assertEquals(0, kvmGroup(Accelerator.TCG, device));
        SetupException absent = assertThrows(SetupException.class, () -> kvmGroup(Accelerator.KVM, device));
        assertEquals("there is no " + device, absent.problem());
        assertTrue(absent.remedy().endsWith("the backend option accel=tcg"));

        Files.setPosixFilePermissions(Files.createFile(device), PosixFilePermissions.fromString("rw-------"));
        assertTrue(assertThrows(SetupException.class, () -> kvmGroup(Accelerator.KVM, device))
                .problem()
                .startsWith("only root may use"));

        Files.setPosixFilePermissions(device, PosixFilePermissions.fromString("rw-rw-rw-"));
        assertEquals(0, kvmGroup(Accelerator.KVM, device));
    }
}
