package dev.behaviorlock.isolation.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nothing of the host is there unless it was granted. */
interface HostChecks {
    @Test
    default void hidesTheHostsFilesAndHome(ProbedBackend backend, @TempDir Path directory) throws Exception {
        Path file = HostView.shared(directory, "d").resolve("secret");
        String secret = HostView.open(Files.writeString(file, "of the host")).toString();
        Path home = Path.of(System.getProperty("user.home"));
        FinishedRun seen =
                backend.plan("read", secret).then("list", home.toString()).run();
        assertEquals("ENOENT", seen.fact(secret), "a file of the host is visible");
        // The way to a Node that is installed under the home directory is the only thing that may be there.
        for (String name : seen.fact("names").split(",", -1)) {
            Path entry = home.resolve(name);
            boolean leadsToNode = Path.of(backend.node()).startsWith(entry);
            assertTrue(name.isEmpty() || !Files.exists(entry) || leadsToNode, () -> entry + " is visible");
        }
    }

    @Test
    default void passesOnNoVariable(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("context").run();
        assertEquals(Set.of("arguments", "directory", "stdin"), seen.facts().keySet(), "variables were passed on");
    }

    @Test
    default void showsNoVariableOrArgumentOfTheHostInAnyProcess(ProbedBackend backend, @TempDir Path directory)
            throws Exception {
        assertEquals("", SecondJvm.run(directory, "neighbours", backend.contract.getClass()));
    }

    @Test
    default void passesOnNoDescriptor(ProbedBackend backend) throws Exception {
        backend.calling("nothing")
                .command(ProbedBackend.CALLS, "inherited")
                .run()
                .exited(0, 1);
    }

    @Test
    default void runsAsAUserWithNoPrivilegeToGain(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("identity").run();
        for (String key : List.of("Uid", "Gid", "Groups")) {
            assertFalse(List.of(seen.fact(key).split(" ")).contains("0"), () -> "root is in " + key);
        }
        for (String key : List.of("CapInh", "CapPrm", "CapEff", "CapAmb")) {
            assertEquals(0, Long.parseUnsignedLong(seen.fact(key), 16), key);
        }
        assertEquals("1", seen.fact("NoNewPrivs"), "the workload may gain privileges");
    }

    @Test
    default void isNotRootOnTheHostEither(ProbedBackend backend) throws Exception {
        String token = ProbedBackend.token();
        PlannedRun plan = backend.plan("idle", token);
        try (BackgroundTask<FinishedRun> run = new BackgroundTask<>(plan::run)) {
            String status = HostView.read(backend.awaitIdle(plan, token), "status");
            assertTrue(Pattern.compile("Uid:(\t[1-9]\\d*){4}\n").matcher(status).find(), status);
            run.interrupt();
        }
    }

    @Test
    default void sharesNoNamespace(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("identity").run();
        backend.requireOwnNamespaces(seen, "pid", "mnt", "net", "ipc");
        assertEquals("lo", seen.fact("interfaces"));
    }

    @Test
    default void hasAReadOnlyRoot(ProbedBackend backend) throws Exception {
        String name = ProbedBackend.token();
        FinishedRun seen = backend.plan(
                        "write", "/" + name, "/usr/" + name, "/etc/" + name, "/dev/" + name, "/tmp/" + name)
                .run()
                .exited(0);
        assertEquals("EROFS", seen.fact("/" + name));
        assertFalse(seen.facts().containsValue("ok"), seen::toString);
    }

    @Test
    default void hasOnlyHarmlessDevices(ProbedBackend backend) throws Exception {
        Set<String> devices = new TreeSet<>(
                List.of(backend.plan("devices").run().fact("devices").split(",")));
        // Without a controlling terminal, tty cannot be opened.
        devices.remove("tty");
        assertEquals(Set.of("null", "zero", "full", "random", "urandom"), devices, "other devices are present");
    }

    @Test
    default void leavesTheHostsListenersUnreached(ProbedBackend backend, @TempDir Path directory) throws Exception {
        Path socket = HostView.shared(directory, "d").resolve("s");
        try (HostListener tcp = HostListener.onLoopback();
                HostListener unix = HostListener.at(socket)) {
            backend.plan("tcp", "127.0.0.1", tcp.port())
                    .then("unix", socket.toString())
                    .run()
                    .exited(0, 0);
            assertEquals(0, tcp.callers() + unix.callers(), "a listener of the host was reached");
        }
    }
}
