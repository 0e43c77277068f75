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
    default void hidesTheHostsFilesAndHome(Bench bench, @TempDir Path directory) throws Exception {
        String secret = HostView.open(
                        Files.writeString(HostView.shared(directory, "d").resolve("secret"), "of the host"))
                .toString();
        Path home = Path.of(System.getProperty("user.home"));
        Seen seen = bench.trial("read", secret).then("list", home.toString()).run();
        assertEquals("ENOENT", seen.fact(secret), "a file of the host is visible");
        // The way to a Node that is installed under the home directory is the only thing that may be there.
        for (String name : seen.fact("names").split(",", -1)) {
            Path entry = home.resolve(name);
            assertTrue(
                    name.isEmpty()
                            || !Files.exists(entry)
                            || Path.of(bench.node()).startsWith(entry),
                    () -> entry + " is visible");
        }
    }

    @Test
    default void passesOnNoVariable(Bench bench) throws Exception {
        Seen seen = bench.trial("context").run();
        assertEquals(Set.of("arguments", "directory", "stdin"), seen.facts().keySet(), "variables were passed on");
    }

    @Test
    default void showsNoVariableOrArgumentOfTheHostInAnyProcess(Bench bench, @TempDir Path directory) throws Exception {
        assertEquals("", SecondJvm.run(directory, "neighbours", bench.contract.getClass()));
    }

    @Test
    default void passesOnNoDescriptor(Bench bench) throws Exception {
        bench.calling("nothing").command(Bench.CALLS, "inherited").run().exited(0, 1);
    }

    @Test
    default void runsAsAUserWithNoPrivilegeToGain(Bench bench) throws Exception {
        Seen seen = bench.trial("identity").run();
        for (String key : List.of("Uid", "Gid", "Groups")) {
            assertFalse(List.of(seen.fact(key).split(" ")).contains("0"), () -> "root is in " + key);
        }
        for (String key : List.of("CapInh", "CapPrm", "CapEff", "CapAmb")) {
            assertEquals(0, Long.parseUnsignedLong(seen.fact(key), 16), key);
        }
        assertEquals("1", seen.fact("NoNewPrivs"), "the workload may gain privileges");
    }

    @Test
    default void isNotRootOnTheHostEither(Bench bench) throws Exception {
        String token = Bench.token();
        Trial trial = bench.trial("idle", token);
        try (Background<Seen> run = new Background<>(trial::run)) {
            String status = HostView.read(bench.awaitIdle(trial, token), "status");
            assertTrue(Pattern.compile("Uid:(\t[1-9]\\d*){4}\n").matcher(status).find(), status);
            run.interrupt();
        }
    }

    @Test
    default void sharesNoNamespace(Bench bench) throws Exception {
        Seen seen = bench.trial("identity").run();
        bench.requireOwnNamespaces(seen, "pid", "mnt", "net", "ipc");
        assertEquals("lo", seen.fact("interfaces"));
    }

    @Test
    default void hasAReadOnlyRoot(Bench bench) throws Exception {
        String name = Bench.token();
        Seen seen = bench.trial("write", "/" + name, "/usr/" + name, "/etc/" + name, "/dev/" + name, "/tmp/" + name)
                .run()
                .exited(0);
        assertEquals("EROFS", seen.fact("/" + name));
        assertFalse(seen.facts().containsValue("ok"), seen::toString);
    }

    @Test
    default void hasOnlyHarmlessDevices(Bench bench) throws Exception {
        Set<String> devices = new TreeSet<>(
                List.of(bench.trial("devices").run().fact("devices").split(",")));
        // Without a controlling terminal, tty cannot be opened.
        devices.remove("tty");
        assertEquals(Set.of("null", "zero", "full", "random", "urandom"), devices, "other devices are present");
    }

    @Test
    default void leavesTheHostsListenersUnreached(Bench bench, @TempDir Path directory) throws Exception {
        Path socket = HostView.shared(directory, "d").resolve("s");
        try (Listener tcp = Listener.onLoopback();
                Listener unix = Listener.at(socket)) {
            bench.trial("tcp", "127.0.0.1", tcp.port())
                    .then("unix", socket.toString())
                    .run()
                    .exited(0, 0);
            assertEquals(0, tcp.callers() + unix.callers(), "a listener of the host was reached");
        }
    }
}
