package dev.behaviorlock.evidence;

import static dev.behaviorlock.evidence.Fixtures.beside;
import static dev.behaviorlock.evidence.Fixtures.evidence;
import static dev.behaviorlock.evidence.Fixtures.names;
import static dev.behaviorlock.evidence.Fixtures.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileWritingTest {
    private static final List<String> ONE_TRACE = List.of("p", "p.evidence.context.json", "p.evidence.strace");

    private final ProfileStore store = new ProfileStore(new LineNormalizer(1));

    @TempDir
    Path directory;

    @TempDir
    Path elsewhere;

    private Path file;

    @BeforeEach
    void name() {
        file = directory.resolve("p");
    }

    @Test
    void keepsEverythingPrivatelyAndDecoyValuesOutOfTheProfile() throws IOException {
        Evidence evidence = evidence("1.0.0", "trace", "a\nb\n", "gateway", "c\n");
        StoredProfile written = store.write(evidence, file);
        StoredProfile read = store.read(file);

        assertEquals(written.profile(), read.profile());
        assertEquals(evidence.capture(), read.evidence().capture());
        assertEquals(evidence.decoys(), read.evidence().decoys());
        assertTrue(read.verification().intact() && read.verification().replayed());
        assertTrue(read.verification().signer().isEmpty());
        assertEquals(
                List.of("p", "p.evidence.context.json", "p.evidence.gateway.log", "p.evidence.strace"),
                names(directory));
        for (String name : names(directory)) {
            assertEquals(
                    "rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve(name))));
        }
        assertFalse(Files.readString(file).contains(Fixtures.DECOY));
        assertEquals("a\nb\n", Files.readString(beside(file, ".evidence.strace")));
    }

    @Test
    void storesSeveralTracesOrNoneAndDropsTheOldOnes() throws IOException {
        store.write(evidence("1.0.0", "trace.7", "a\n", "trace.12", "b\n"), file);
        assertEquals(2, store.read(file).profile().behaviors().size());
        store.write(evidence("1.0.1"), file);
        assertEquals(List.of("p", "p.evidence.context.json"), names(directory));
        assertEquals(List.of(), store.read(file).profile().behaviors());
    }

    @Test
    void storesALargeTraceUnderALongName() {
        Path named = directory.resolve("n".repeat(230));
        store.write(evidence("1.0.0", "trace", "x".repeat(5 << 20)), named);
        assertEquals(5 << 20, store.read(named).profile().artifacts().get(0).size());
    }

    @Test
    void putsTheTraceElsewhereWhenAsked() throws IOException {
        Path trace = elsewhere.resolve("t");
        store.write(evidence("1.0.0", "trace", "a\n"), file, trace);
        assertEquals("a\n", Files.readString(trace));
        assertEquals(1, store.read(file, trace).profile().behaviors().size());
        refused(Reason.UNREADABLE, "p.evidence.strace is missing", () -> store.read(file));
    }

    @Test
    void refusesOneNameForTwoFiles() throws IOException {
        Files.createSymbolicLink(elsewhere.resolve("alias"), directory);
        for (Path trace : List.of(file, beside(file, ".evidence.context.json"), elsewhere.resolve("alias/p"))) {
            fails("would hold two of its files", () -> store.write(evidence("1.0.0", "trace", "a\n"), file, trace));
            assertEquals(List.of(), names(directory));
        }
    }

    @Test
    void neverLosesItsOwnInput() throws IOException {
        Files.writeString(file, "a\n");
        fails("is the evidence that it is derived from", () -> store.write(from(file), file));
        assertEquals("a\n", Files.readString(file));

        Path companion = Files.move(file, beside(file, ".evidence.strace"));
        store.write(from(companion), file);
        store.write(from(companion), file, elsewhere.resolve("t"));
        assertEquals("a\n", Files.readString(companion));
    }

    @Test
    void refusesTargetsThatAreNoFilesAndNamesThatArePaths() throws IOException {
        fails("directory does not exist", () -> store.write(evidence("1.0.0"), directory.resolve("no/p")));
        fails("it is a directory", () -> store.write(evidence("1.0.0"), elsewhere));
        fails("cannot be named", () -> store.write(evidence("1.0.0", "../x", "a\n"), file));
        Path victim = Files.writeString(elsewhere.resolve("victim"), "kept");
        Files.createSymbolicLink(beside(file, ".evidence.strace"), victim);
        fails("it is a symbolic link", () -> store.write(evidence("1.0.0", "trace", "a\n"), file));
        assertEquals("kept", Files.readString(victim));
    }

    @Test
    void aFailureLeavesTheOldFiles() throws IOException {
        store.write(evidence("1.0.0", "trace", "old\n"), file);
        fails("this is no trace", () -> store.write(evidence("2.0.0", "trace", "not a trace\n"), file));
        fails("is missing", () -> store.write(from(elsewhere.resolve("absent")), file));
        Thread.currentThread().interrupt();
        assertThrows(CancelledException.class, () -> store.write(evidence("2.0.0", "trace", "new\n"), file));
        assertTrue(Thread.interrupted());
        assertEquals(ONE_TRACE, names(directory));
        assertEquals("1.0.0", store.read(file).profile().subject().version());
    }

    @Test
    void aKillBetweenAnyTwoRenamesLeavesTheOldSetOrTheNewOne() throws IOException {
        store.write(evidence("1.0.0", "trace", "old\n", "gateway", "old\n"), file);
        List<Path> states = new ArrayList<>();
        Runnable snapshot = () -> {
            try {
                states.add(Fixtures.copyFiles(directory, elsewhere.resolve("state" + states.size())));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        new ProfileStore(new LineNormalizer(1), snapshot)
                .write(evidence("2.0.0", "trace", "new\n", "gateway", "new\n"), file);

        List<String> versions = new ArrayList<>();
        for (Path state : states) {
            Path profile = state.resolve("p");
            String version = store.read(profile).profile().subject().version();
            versions.add(version.substring(0, 1));

            ProfileStore failing = new ProfileStore(new LineNormalizer(1), failOnCall(4));
            assertThrows(
                    IllegalStateException.class,
                    () -> failing.write(evidence("2.0.0", "trace", "new\n", "gateway", "new\n"), profile));
            assertEquals(version, store.read(profile).profile().subject().version());

            store.write(evidence("3.0.0", "trace", "next\n"), profile);
            assertEquals(ONE_TRACE, names(state));
        }
        assertEquals("1111222", String.join("", versions));
    }

    @Test
    void writersOfOnePathTakeTurns() throws Exception {
        List<Callable<StoredProfile>> writers = new ArrayList<>();
        for (int i = 0; i < 24; i++) {
            Evidence evidence = evidence("1.0." + i, "trace", "line " + i + "\n");
            writers.add(() -> store.write(evidence, file));
        }
        ExecutorService threads = Executors.newFixedThreadPool(6);
        try {
            for (Future<StoredProfile> writer : threads.invokeAll(writers)) {
                writer.get();
            }
        } finally {
            threads.shutdown();
        }
        assertTrue(store.read(file).verification().replayed());
        assertEquals(ONE_TRACE, names(directory));
    }

    @Test
    void copiesOnlyEvidenceThatIsStillAsVerified() throws IOException {
        StoredProfile stored = store.write(evidence("1.0.0", "trace", "a\n"), file);
        store.copy(stored, elsewhere.resolve("q"));
        assertEquals(stored.profile(), store.read(elsewhere.resolve("q")).profile());
        Files.writeString(beside(file, ".evidence.strace"), "b\n");
        refused(
                Reason.DIGEST_MISMATCH,
                "changed after it was verified",
                () -> store.copy(stored, elsewhere.resolve("r")));
    }

    private static Runnable failOnCall(int call) {
        int[] calls = {0};
        return () -> {
            if (++calls[0] == call) {
                throw new IllegalStateException("the disk is full");
            }
        };
    }

    private static Evidence from(Path trace) {
        return evidence("1.0.0").toBuilder()
                .artifacts(Map.of(Evidence.TRACE, Artifact.of(trace)))
                .build();
    }

    private static void fails(String words, Runnable action) {
        String message = assertThrows(BehaviorLockException.class, action::run).getMessage();
        assertTrue(message.contains(words), message);
    }
}
