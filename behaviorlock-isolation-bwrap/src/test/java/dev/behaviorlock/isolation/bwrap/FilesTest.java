package dev.behaviorlock.isolation.bwrap;

import static dev.behaviorlock.isolation.bwrap.Runs.mode;
import static dev.behaviorlock.isolation.bwrap.Runs.output;
import static dev.behaviorlock.isolation.bwrap.Runs.request;
import static dev.behaviorlock.isolation.bwrap.Runs.runner;
import static dev.behaviorlock.isolation.bwrap.Runs.shell;
import static dev.behaviorlock.isolation.bwrap.Runs.workspace;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the sandbox's file system holds, and which grants it refuses. */
class FilesTest {
    @TempDir
    Path directory;

    private static void assertRefused(String because, RunRequest.Builder request) {
        var runner = runner();
        String message = assertThrows(RequestRefusedException.class, () -> runner.run(request.build()))
                .getMessage();
        assertTrue(message.contains(because), message);
    }

    private Path open(String name) throws Exception {
        return mode(Files.createDirectories(directory.resolve(name)), "rwxrwxrwx");
    }

    @Test
    void etcHoldsOnlyWhatIsPublicAndNamesTheWorkload() throws Exception {
        String seen =
                output(runner().run(request(workspace(), shell("id -un; getent passwd runner | cut -d: -f6; ls /etc"))
                        .build()));
        List<String> lines = seen.lines().toList();
        assertEquals(List.of("runner", "/home/runner"), lines.subList(0, 2));
        String allowed =
                "alternatives|group|hosts|ld.so.cache|localtime|nsswitch.conf|os-release|passwd|pki|resolv.conf|ssl";
        assertTrue(lines.stream().skip(2).allMatch(name -> name.matches(allowed)), seen);
    }

    @Test
    void keepsNamesLinksAndModesExactlyWhateverTheLocale() throws Exception {
        String name = "/work/é 世/%41\n";
        RunResult result = runner().run(request(workspace(), shell("readlink l; stat -c %a */%41?"))
                .inputs(List.of(Input.file(name, "kept".getBytes(UTF_8), 0666), Input.symlink("/work/l", "é//a/")))
                .outputs(Map.of(name, 4L))
                .build());
        assertEquals("é//a/\n666", output(result));
        assertEquals("kept", new String(result.outputs().get(0).content(), UTF_8));
    }

    @Test
    void copiesATreeThatOnlyTheCallerCanRead() throws Exception {
        mode(Files.writeString(directory.resolve("a"), "private"), "rw-------");
        mode(directory, "rwx------");
        RunRequest request = request(workspace(), shell("cat a"))
                .inputs(List.of(Input.tree("/work", directory)))
                .build();
        assertEquals("private", output(runner().run(request)));
    }

    @Test
    void mountsARootBelowADirectoryThatOnlyTheCallerCanEnter() throws Exception {
        Path root = open("closed/root");
        mode(Files.writeString(root.resolve("a"), "reached"), "rw-r--r--");
        mode(directory.resolve("closed"), "rwx------");
        Capabilities.Builder granted = workspace().readOnlyRoot(root, "/work/data");
        assertEquals(
                "reached",
                output(runner().run(request(granted, shell("cat data/a")).build())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/usr/local", "/proc", "/etc", "/dev", "/lib"})
    void refusesAGrantOverTheSandboxsOwnFiles(String path) {
        assertRefused("the sandbox's own", request(workspace().scratch(path), shell(":")));
    }

    @Test
    void refusesAnInputThatWouldLandOnTheHost() throws Exception {
        Path root = open("root");
        assertRefused(
                "not in a scratch directory",
                request(workspace().writableRoot(root, "/work/data"), shell(":"))
                        .inputs(List.of(Input.file("/work/data/a", new byte[1], 0644))));
        assertFalse(Files.exists(root.resolve("a")));
    }

    @Test
    void refusesAMountThatALinkInARootWouldMove() throws Exception {
        Path root = open("root");
        Files.createSymbolicLink(root.resolve("link"), open("elsewhere"));
        assertRefused(
                "be no link", request(workspace().readOnlyRoot(root, "/data").scratch("/data/link"), shell(":")));
    }

    @Test
    void refusesARootWithASocketThatWasNotGranted() throws Exception {
        Path root = open("root");
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(root.resolve("s")));
            Capabilities.Builder granted = workspace().readOnlyRoot(root, "/data");
            assertRefused("is a socket", request(granted, shell(":")));
            granted.unixSocket(mode(root.resolve("s"), "rwxrwxrwx"), "/data/s");
            assertEquals(
                    "s", output(runner().run(request(granted, shell("ls /data")).build())));
        }
    }
}
