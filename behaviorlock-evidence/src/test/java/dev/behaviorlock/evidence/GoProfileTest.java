package dev.behaviorlock.evidence;

import static dev.behaviorlock.evidence.Fixtures.beside;
import static dev.behaviorlock.evidence.Fixtures.refused;
import static dev.behaviorlock.evidence.Fixtures.replace;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.VerificationException.Reason;
import dev.behaviorlock.trace.TraceNormalizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files under profiles-v3 were written by the earlier Go program. */
class GoProfileTest {
    private final ProfileStore store = new ProfileStore(new TraceNormalizer());

    @TempDir
    Path directory;

    private Path file;

    @BeforeEach
    void copy() throws IOException {
        file = Fixtures.copyFiles(Fixtures.RESOURCES.resolve("profiles-v3"), directory)
                .resolve("new.profile.json");
    }

    private static boolean reads(Profile profile, String name) {
        return profile.behaviors().stream().map(Behavior::target).anyMatch(target -> target.endsWith(name));
    }

    private void put(String field, Object value) throws IOException {
        Map<String, Object> document =
                new LinkedHashMap<>(Json.read(file, 1 << 20).members());
        document.put(field, value);
        Files.write(file, Json.write(document));
    }

    @Test
    void bothProfilesAreDerivedAgainFromTheirCompanions() {
        StoredProfile stored = store.read(file);
        assertEquals("sample@1.1.0", stored.profile().subject().toString());
        assertEquals(Provenance.EXTERNAL_UNVERIFIED, stored.profile().capture().provenance());
        assertTrue(stored.verification().intact() && stored.verification().rederived());
        assertFalse(stored.verification().replayed());
        assertTrue(stored.profile().isComplete() && reads(stored.profile(), "/.netrc"));
        assertFalse(reads(store.read(directory.resolve("old.profile.json")).profile(), "/.netrc"));
    }

    @Test
    void aDeletedBehaviorComesBack() throws IOException {
        List<JsonValue> behaviors = Json.read(file, 1 << 20).get("behaviors").items();
        put(
                "behaviors",
                behaviors.stream()
                        .filter(behavior -> behavior.find("sensitive").isEmpty())
                        .toList());
        assertFalse(Files.readString(file).contains("\"target\": \"/home/dev/.netrc\""));
        assertTrue(reads(store.read(file).profile(), "/.netrc"));
    }

    @Test
    void checksWhatTheGoProgramChecks() throws IOException {
        replace(file, "\"line\": 140", "\"line\": 139");
        refused(Reason.DIGEST_MISMATCH, "does not match line 139", () -> store.read(file));
        copy();
        replace(file, "\"/home/dev/.netrc\"", "\"/home/dev/notes\"");
        refused(Reason.DIGEST_MISMATCH, "does not have the id", () -> store.read(file));
        copy();
        replace(beside(file, ".evidence.strace"), ".netrc", ".notes");
        refused(Reason.DIGEST_MISMATCH, "has the digest", () -> store.read(file));
        replace(file, "\"3.0.0\"", "\"2.0.0\"");
        refused(Reason.UNSUPPORTED_VERSION, "schema \"2.0.0\"", () -> store.read(file));
    }

    @Test
    void anUnfinishedCaptureStaysUnfinished() throws IOException {
        replace(file, "\"truncated\": false", "\"truncated\": true");
        assertEquals(
                RunOutcome.TRACE_INCOMPLETE,
                store.read(file).profile().capture().outcome());
        replace(file, "\"status\": \"complete\"", "\"status\": \"timed_out\"");
        assertEquals(RunOutcome.TIMED_OUT, store.read(file).profile().capture().outcome());
    }

    /** No capture of its own is at hand, so this one is model-written in its dialect. */
    @Test
    void readsTheGoProgramsOwnCaptures() throws IOException {
        byte[] trace = Files.readAllBytes(Fixtures.RESOURCES.resolve("go-capture.strace"));
        Files.write(beside(file, ".evidence.strace"), trace);
        Map<String, Object> capture =
                new LinkedHashMap<>(Json.read(file, 1 << 20).get("capture").members());
        capture.putAll(
                Json.object("traceIntegrity", "isolated-root-tracer", "phase", "lifecycle", "networkMode", "none"));
        capture.put(
                "evidenceArtifact",
                Json.object("sha256", Digest.of(trace).toString(), "byteSize", trace.length, "retention", "retained"));
        put("capture", capture);
        put("behaviors", List.of());

        Profile profile = store.read(file).profile();
        assertEquals(Provenance.ISOLATED, profile.capture().provenance());
        assertEquals(Phase.LIFECYCLE, profile.capture().phase());
        assertTrue(profile.isComplete(), profile.coverage().toString());
        assertTrue(profile.behaviors().stream()
                .anyMatch(behavior -> behavior.target().equals("$HOME/.npmrc")
                        && behavior.owner().equals("sample")));
    }
}
