package dev.behaviorlock.trace;

import static dev.behaviorlock.trace.Traces.NORMALIZER;
import static dev.behaviorlock.trace.Traces.SAMPLES;
import static dev.behaviorlock.trace.Traces.SUBJECT;
import static dev.behaviorlock.trace.Traces.acts;
import static dev.behaviorlock.trace.Traces.supplied;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.Profile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Traces as they are saved, damaged or overgrown. */
class InputTest {
    private final String trace = Files.readString(SAMPLES.resolve("dialects/f.strace"), ISO_8859_1);

    InputTest() throws IOException {}

    private static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (String member : members) {
            try (GZIPOutputStream zip = new GZIPOutputStream(out)) {
                zip.write(member.getBytes(ISO_8859_1));
            }
        }
        return out.toByteArray();
    }

    private static void assertRefused(String cause, Executable reading) {
        String message = assertThrows(BehaviorLockException.class, reading).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void theWayItWasSavedDoesNotMatter() throws IOException {
        for (Profile profile : List.of(
                supplied(gzip(trace.substring(0, 999), trace.substring(999))),
                supplied("\u00ef\u00bb\u00bf" + trace),
                supplied("\n" + trace.replace("\n", " \n\n")),
                supplied(trace.stripTrailing()))) {
            assertEquals(SampleTracesTest.FULL_RUN, acts(profile));
            assertEquals(0, profile.coverage().unreadableLines());
            assertTrue(profile.isComplete());
        }
    }

    @Test
    void carriageReturnsAloneAreNoLineEndings() {
        assertRefused("carriage returns alone", () -> supplied(trace.replace('\n', '\r')));
        assertRefused("carriage returns alone", () -> supplied(trace.replace('\n', '\r') + "\n"));
    }

    @Test
    void digestsAreThoseOfTheStoredBytes() throws IOException {
        String line = "1 unlink(\"a\") = 0";
        String large = "1 getpid() = 1\n".repeat(300_000) + line + "\n";
        for (byte[] stored : List.of(large.getBytes(ISO_8859_1), gzip(large))) {
            Profile profile = supplied(stored);
            EvidenceRef reference = profile.behaviors().get(0).evidence().get(0);
            assertEquals(stored.length, profile.artifacts().get(0).size());
            assertEquals(Digest.of(stored), reference.artifactDigest());
            assertEquals(Digest.of(line.getBytes(ISO_8859_1)), reference.lineDigest());
            assertEquals(300_001, reference.line());
        }
    }

    @Test
    void badInputNamesItsCause(@TempDir Path directory) throws IOException {
        assertRefused("is empty", () -> supplied(""));
        assertRefused("not strace output: there is no system call from line 1 to line 2", () -> supplied("{\n}\n"));
        assertRefused("not strace output", () -> supplied("print(1)\nexit(0)\n"));
        assertRefused("cut in the middle of line 1", () -> supplied("1 open(\"a\", O_RDONLY) = 3"));
        byte[] zipped = gzip(trace);
        assertRefused("cut short", () -> supplied(Arrays.copyOf(zipped, zipped.length / 2)));
        assertRefused("no such file", () -> NORMALIZER.profile(directory.resolve("none"), SUBJECT));
        assertRefused("no files named NAME.PID", () -> NORMALIZER.profile(directory, SUBJECT));
        Files.writeString(directory.resolve("a.1"), "getpid() = 1\n");
        Files.writeString(directory.resolve("b.2"), "getpid() = 2\n");
        assertRefused("more than one trace", () -> NORMALIZER.profile(directory, SUBJECT));
    }

    @Test
    void aTraceCutBetweenLinesIsIncomplete() {
        assertFalse(supplied(trace.substring(0, trace.indexOf("6     chdir"))).isComplete());
        assertFalse(supplied(trace.substring(0, trace.indexOf("6     clone"))).isComplete());
    }

    @Test
    void aMissingFileOfAChildIsIncomplete(@TempDir Path directory) throws IOException {
        Files.copy(SAMPLES.resolve("dialects/ff/trace.6"), directory.resolve("trace.6"));
        Profile profile = NORMALIZER.profile(directory, SUBJECT);
        assertFalse(profile.isComplete());
        assertFalse(acts(profile).toString().contains("fork"));
    }

    @Test
    void otherOutputIsCountedAndHidesNoCall() {
        Profile profile = supplied("hello\nunlink(\"a\"warning: x\nmore\n) = 0\nunlink(\"b\") = 0\n");
        assertEquals(List.of("delete $WORK/a", "delete $WORK/b"), acts(profile));
        assertEquals(2, profile.coverage().unreadableLines());
    }

    @Test
    void limitsAreRefusedWithTheirLine() {
        String first = "1 getpid() = 1\n";
        assertRefused(
                "line 2: more than 64 levels", () -> supplied(first + "1 connect(3, " + "{".repeat(100_000) + "\n"));
        assertRefused("line 2: more than 16,777,216 bytes in one line", () -> supplied(first + "x".repeat(17 << 20)));
        assertRefused("to line 10001", () -> supplied("text\n".repeat(1_000_000)));
    }

    @Test
    void aFloodOfBehaviorsCrowdsOutNoneOfAnotherKind() {
        StringBuilder flood = new StringBuilder();
        for (int i = 0; i <= 104_000; i++) {
            String directory = i % 2 == 0 ? "/srv/f" : "/root/.f";
            flood.append("1 access(\"" + directory + i + "\", F_OK) = -1 ENOENT (No such file or directory)\n");
        }
        List<String> last = List.of("/root/.npmrc", "/root/.aws/credentials", "/etc/shadow", "/root/.bashrc");
        Profile profile = supplied(flood + """
                1 access("%s", F_OK) = 0
                1 access("%s", F_OK) = -1 ENOENT (No such file or directory)
                1 access("%s", F_OK) = -1 EACCES (Permission denied)
                1 unlink("%s") = 0
                """.formatted(last.toArray()));
        assertFalse(profile.isComplete());
        assertTrue(profile.coverage().gaps().toString().contains("more than 100,000 distinct behaviors"));
        List<String> targets =
                profile.behaviors().stream().map(Behavior::target).toList();
        assertTrue(targets.size() < 100_200, () -> targets.size() + " behaviors");
        for (String path : last) {
            assertTrue(targets.contains(path) || targets.contains(path.replace("/root", "$HOME")), path);
        }
    }

    @Test
    void anInterruptedCallerIsCancelled() {
        Thread.currentThread().interrupt();
        try {
            assertThrows(CancelledException.class, () -> supplied(trace));
        } finally {
            assertTrue(Thread.interrupted());
        }
    }
}
