package dev.behaviorlock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Which class archive the launcher hands to a stand-in for java. scripts/test-packaging uses real ones. */
@EnabledOnOs(OS.LINUX)
class LauncherTest {
    private static final String JAVA = """
            #!/bin/sh
            for word; do
              case $word in -XX:SharedArchiveFile=*) archive=${word#*=} ;; -Xshare:dump) dump=1 ;; esac
            done
            [ -n "$dump" ] || exec printf %s "$archive"
            echo noise; echo noise >&2; echo dump >>"$JAVA_HOME/dumps"
            [ ! -e "$JAVA_HOME/broken" ] && : >"$archive"
            """;

    @TempDir
    Path root;

    private Path top;
    private Path jdk;
    private Path cache;

    @BeforeEach
    void install() throws IOException {
        top = Files.createDirectory(root.resolve("un packed")).toRealPath();
        jdk = root.resolve("jdk");
        cache = Files.createDirectory(root.resolve("ca che")).toRealPath();
        chmod(cache, "rwxr-xr-x");
        for (String file : List.of("bin/behaviorlock", "jvm/class-archive.sh")) {
            write(top.resolve(file), Files.readString(Path.of("src/main/dist", file)));
        }
        write(top.resolve("lib/behaviorlock-cli.jar"), "one");
        write(jdk.resolve("bin/java"), JAVA);
    }

    @Test
    void concurrentFirstRunsMakeOneArchiveForLaterOnes() throws Exception {
        List<Process> runs = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            runs.add(start(Map.of()));
        }
        for (Process run : runs) {
            String given = output(run);
            assertTrue(given.isEmpty() || given.endsWith(".jsa"), given);
        }
        assertEquals(cache.resolve("behaviorlock-jvm"), awaitArchive().getParent());
        assertEquals(List.of("dump"), Files.readAllLines(jdk.resolve("dumps")));
    }

    @Test
    void aJarOfTheSameSizeAndTimeOrAnotherJdkGetsAnotherArchive() throws Exception {
        Path first = awaitArchive();
        Path jar = top.resolve("lib/behaviorlock-cli.jar");
        FileTime time = Files.getLastModifiedTime(jar);
        Files.setLastModifiedTime(Files.writeString(jar, "two"), time);
        Path second = awaitArchive();
        assertNotEquals(first, second);
        write(jdk.resolve("bin/java"), JAVA + "\n");
        assertNotEquals(second, awaitArchive());
    }

    @Test
    void anArchiveThatOthersCouldReplaceIsNotUsed() throws Exception {
        Path archive = awaitArchive();
        for (Path directory : List.of(archive.getParent(), cache)) {
            for (String mode : List.of("rwxrwxr-x", "rwxr-xrwx")) {
                chmod(directory, mode);
                assertEquals("", output(start(Map.of())));
            }
            chmod(directory, "rwx------");
            assertEquals(archive.toString(), output(start(Map.of())));
        }
    }

    @Test
    void oneMadeAtInstallationServesAtOnce() throws Exception {
        String archive = output(start(Map.of("BEHAVIORLOCK_CLASS_ARCHIVE", "install")));
        assertEquals(top.resolve("jvm"), Path.of(archive).getParent());
        assertEquals(archive, output(start(Map.of())));
        assertEquals("", output(start(Map.of("BEHAVIORLOCK_CLASS_ARCHIVE", "off"))));
        assertFalse(Files.exists(cache.resolve("behaviorlock-jvm")));
    }

    @Test
    void withoutAnArchiveItStillStartsSilently() throws Exception {
        write(jdk.resolve("broken"), "");
        for (String place : List.of("", "relative", "/dev/null/cache")) {
            assertEquals("", output(start(Map.of("XDG_CACHE_HOME", place, "BEHAVIORLOCK_CLASS_ARCHIVE", "install"))));
        }
    }

    @Test
    void anOldJavaIsAnErrorUnlessThePackageHasItsOwn() throws Exception {
        write(jdk.resolve("release"), "JAVA_VERSION=\"11.0.2\"\n");
        Process refused = start(Map.of());
        assertTrue(new String(refused.getInputStream().readAllBytes(), UTF_8).contains("older than Java 17"));
        assertEquals(2, refused.waitFor());

        write(top.resolve("runtime/bin/java"), "#!/bin/sh\nprintf own");
        assertEquals("own", output(start(Map.of("BEHAVIORLOCK_CLASS_ARCHIVE", "off"))));
    }

    private Path awaitArchive() throws Exception {
        for (int attempt = 0; attempt < 600; attempt++) {
            String archive = output(start(Map.of()));
            if (!archive.isEmpty()) {
                return Path.of(archive);
            }
            Thread.sleep(100);
        }
        throw new AssertionError("no archive was made");
    }

    private Process start(Map<String, String> variables) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(top.resolve("bin/behaviorlock").toString(), "version");
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().putAll(Map.of("JAVA_HOME", jdk.toString(), "XDG_CACHE_HOME", cache.toString()));
        builder.environment().putAll(variables);
        return builder.redirectErrorStream(true).start();
    }

    private static String output(Process process) throws Exception {
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, process.waitFor(), printed);
        return printed;
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        chmod(Files.writeString(file, text), "rwxr-xr-x");
    }

    private static void chmod(Path path, String mode) throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }
}
