package dev.behaviorlock.isolation.vm.machine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.image.HostTools;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import dev.behaviorlock.isolation.vm.guest.GuestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    @Test
    void aQemuOutsideUsrGetsItsOwnFilesAndNothingElseOfItsPrefix() throws Exception {
        Prerequisites.require(
                !HostTools.system("cc").isEmpty() && !HostTools.system("bwrap").isEmpty(), "this needs cc and bwrap");
        Path prefix = directory.toRealPath();
        for (String file :
                List.of("share/qemu/bios.bin", "lib/qemu/accel.so", "lib/other.so", "bin/other", "etc/token")) {
            Files.createDirectories(prefix.resolve(file).getParent());
            Files.createFile(prefix.resolve(file));
        }
        String build = """
        echo 'int own() { return 0; }' | cc -xc - -shared -o lib/libown.so
        cc -xc - -o bin/qemu -Llib -lown '-Wl,-rpath,$ORIGIN/../lib' <<END
        int own(), puts(const char *);
        int main(int count, char **words) {
            puts(count == 2 ? "QEMU emulator version 7.2.0" : "$PWD/bin/../share/qemu\\n$PWD/absent");
            return own();
        }
        END""";
        assertEquals(
                0,
                new ProcessBuilder("sh", "-ec", build)
                        .directory(prefix.toFile())
                        .start()
                        .waitFor());

        assertEquals(
                List.of("bin/qemu", "lib/libown.so", "lib/qemu/accel.so", "share/qemu/bios.bin"),
                Hypervisor.find(prefix + "/bin/qemu", Accelerator.TCG).files().stream()
                        .map(file -> prefix.relativize(file).toString())
                        .toList());
    }

    private static int kvmGroup(Accelerator accelerator, Path device) {
        return new Hypervisor(device, Set.of(), "", accelerator, device, device, SystemFiles.WORKLOAD_ID)
                .kvmGroup(device);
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
