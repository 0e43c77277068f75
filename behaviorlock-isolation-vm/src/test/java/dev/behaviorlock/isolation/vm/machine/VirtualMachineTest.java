package dev.behaviorlock.isolation.vm.machine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.agent.Agent;
import dev.behaviorlock.isolation.support.agent.Mounts;
import dev.behaviorlock.isolation.vm.guest.Guest;
import dev.behaviorlock.isolation.vm.guest.GuestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("exhaustive")
class VirtualMachineTest {
    private static final RunRequest REQUEST = request("0");
    private static final Mounts NONE = Mounts.of(REQUEST.capabilities(), List.of());

    private static RunRequest request(String perl) {
        return RunRequest.builder()
                .steps(List.of(
                        Step.builder().command(List.of(Agent.PERL, "-e", perl)).build()))
                .build();
    }

    /** A program that says which QEMU it is, and otherwise does this. */
    private static Hypervisor standIn(Path directory, String script) throws IOException {
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
        Path program = Files.writeString(
                directory.resolve("qemu"),
                "#!/bin/sh\ncase $1 in --version) exec echo 7.2;; -L) exit;; esac\n" + script);
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwxr-xr-x"));
        return Hypervisor.find(program.toString(), Accelerator.TCG);
    }

    @Test
    @SuppressWarnings("try")
    void qemuIsUnprivilegedAndConfined() throws Exception {
        Guest guest = TestGuest.build();
        try (VirtualMachine running = VirtualMachine.boot(
                Hypervisor.find(TestGuest.QEMU, Accelerator.TCG), guest, REQUEST, NONE, Accelerator.TCG.bootTime)) {
            Path qemu = Path.of("/proc/"
                    + TestGuest.machines(ProcessHandle.current()).get(0).pid());
            List<String> status = Files.readAllLines(qemu.resolve("status"));

            assertTrue(
                    status.containsAll(List.of("CapEff:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2")),
                    status::toString);
            assertTrue(status.stream().anyMatch(line -> line.matches("Uid:(\t[1-9]\\d*){4}")), status::toString);
            for (String kind : List.of("net", "pid", "mnt", "ipc", "user")) {
                assertNotEquals(
                        Files.readSymbolicLink(Path.of("/proc/self/ns", kind)),
                        Files.readSymbolicLink(qemu.resolve("ns/" + kind)));
            }
            assertEquals(
                    List.of("/dev/null", "/dev/urandom", "/proc"),
                    Files.readAllLines(qemu.resolve("mountinfo")).stream()
                            .map(line -> line.split(" "))
                            .filter(fields -> fields[5].startsWith("rw"))
                            .map(fields -> fields[4])
                            .sorted()
                            .toList());
            assertFalse(Files.exists(qemu.resolve("root/etc/passwd")));
        }
        assertEquals(List.of(), TestGuest.machines(ProcessHandle.current()));
    }

    @Test
    void eachRunHasItsOwnRandomnessAndNoNetworkDevice() throws Exception {
        TestGuest.build();
        RunRequest request = request(
                "open F, '</dev/urandom'; read F, $r, 16; print unpack('H*', $r), ' '; open N, '</proc/net/dev'; print map { /(\\w+):/ } <N>");

        String first = new String(TestGuest.runner().run(request).stdout(), UTF_8);

        assertTrue(first.matches("\\p{XDigit}{32} lo"), first);
        assertNotEquals(first, new String(TestGuest.runner().run(request).stdout(), UTF_8));
    }

    @Test
    void aGuestThatNeverBootsIsGivenUpAndKilled(@TempDir Path directory) throws Exception {
        Guest guest = TestGuest.build();
        Hypervisor silent = standIn(directory, "exec sleep 600");

        SetupException refusal = assertThrows(
                SetupException.class, () -> VirtualMachine.boot(silent, guest, REQUEST, NONE, Duration.ofSeconds(1)));

        assertEquals("the guest did not boot under tcg within 1 s.", refusal.problem());
        assertEquals(List.of(), ProcessHandle.current().descendants().toList());
    }

    @Test
    void whatQemuComplainsOfIsTheCauseWithoutItsControlCharacters(@TempDir Path directory) throws Exception {
        Guest guest = TestGuest.build();
        Hypervisor failing = standIn(directory, "printf 'no such\\033machine' >&2");

        SetupException refusal = assertThrows(
                SetupException.class, () -> VirtualMachine.boot(failing, guest, REQUEST, NONE, Duration.ofMinutes(5)));

        assertEquals("the guest does not start: no such machine", refusal.problem());
    }

    @Test
    void aCopiedGuestOpensAndAChangedOneDoesNot(@TempDir Path directory) throws Exception {
        Guest built = TestGuest.build();
        Path copy = Files.createDirectory(directory.resolve("copy"));
        try (Stream<Path> files = Files.list(TestGuest.DIRECTORY.resolve(GuestStore.MINIMAL))) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
        }
        GuestStore store = new GuestStore(directory.toString());
        Guest copied = store.open("copy");
        assertEquals(built.id(), copied.id());

        Files.delete(copied.kernel().path());
        Files.writeString(copied.kernel().path(), "another kernel");

        assertTrue(assertThrows(SetupException.class, () -> store.open("copy"))
                .problem()
                .endsWith("has changed since it was built"));
    }

    @Test
    void aFailedBuildLeavesTheEarlierGuest(@TempDir Path directory) throws Exception {
        Guest built = TestGuest.build();
        List<Path> wrong = List.of(Files.writeString(directory.resolve("kernel.deb"), "no package"));

        IsolationException failure = assertThrows(
                IsolationException.class, () -> TestGuest.STORE.build(GuestStore.MINIMAL, false, false, wrong));

        assertTrue(failure.getMessage().contains("kernel.deb"), failure::getMessage);
        assertEquals(built, TestGuest.STORE.open(GuestStore.MINIMAL));
    }

    @Test
    void theSameFilesGiveTheSameGuest() throws Exception {
        Guest first = TestGuest.build();

        TestGuest.STORE.build(GuestStore.MINIMAL, false, false, List.of());

        assertEquals(first.files(), TestGuest.STORE.open(GuestStore.MINIMAL).files());
    }
}
