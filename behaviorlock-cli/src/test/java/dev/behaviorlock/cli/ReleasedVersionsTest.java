package dev.behaviorlock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.trace.TraceNormalizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A released version number keeps its meaning. {@code released/versions} has the digests of what each number stood for
 * in the last release; where they differ now, the number must be higher. So a number is raised once between two
 * releases, and only a release writes those files again, with {@code -Drelease.pin=true}.
 */
class ReleasedVersionsTest {
    private static final Path RELEASED = Path.of("src/test/resources/released");

    @TempDir
    Path scratch;

    static Stream<Phase> phases() {
        return Stream.concat(PhaseDefinition.ALL.stream().map(PhaseDefinition::phase), Stream.of(Phase.DRIVER));
    }

    @ParameterizedTest
    @MethodSource("phases")
    void aSandboxThatDiffersFromTheReleasedOneHasAHigherVersion(Phase phase) throws IOException {
        Path pins = RELEASED.resolve("versions/" + phase.id() + ".json");
        SandboxFingerprint now = SandboxFingerprint.of(phase, Path.of(".."), scratch);
        // Otherwise no pin of this sandbox could hold.
        assertEquals(now, SandboxFingerprint.of(phase, Path.of(".."), Files.createDirectory(scratch.resolve("again"))));
        check(
                pins,
                now.version(),
                now.parts(),
                "Engine.OBSERVATION_VERSION, or the phase's version in PhaseDefinition");
    }

    @Test
    void theFingerprintOfTheExercisePhaseHoldsEveryPersona() throws IOException {
        String steps = SandboxFingerprint.of(Phase.EXERCISE, Path.of(".."), scratch)
                .parts()
                .toString();
        for (String persona : List.of("darwin", "win32", "browser", "mcp")) {
            assertTrue(steps.contains("\"persona\":\"" + persona + "\""), persona);
        }
    }

    @Test
    void aNormalizerThatDerivesAnotherProfileHasAHigherVersion() throws Exception {
        String archive = RELEASED.resolve("evidence.tar.gz").toString();
        assertEquals(
                0,
                new ProcessBuilder("tar", "-xzf", archive, "-C", scratch.toString())
                        .start()
                        .waitFor());
        List<Path> captures;
        try (Stream<Path> directories = Files.list(scratch)) {
            captures = directories.toList();
        }
        ProfileStore store = Engine.store();
        Map<String, String> profiles = new TreeMap<>();
        for (Path capture : captures) {
            // Reading refuses a profile of this normalizer's version that its evidence no longer gives.
            store.copy(store.read(capture.resolve("profile.json")), capture.resolve("derived.json"));
            profiles.put(capture.getFileName().toString(), Files.readString(capture.resolve("derived.json")));
        }
        assertTrue(profiles.size() > 30, profiles.keySet()::toString);
        check(
                RELEASED.resolve("versions/normalizer.json"),
                new TraceNormalizer().version(),
                profiles,
                "TraceNormalizer.VERSION");
    }

    private static void check(Path pins, int version, Map<String, String> parts, String constant) throws IOException {
        Map<String, String> digests = new TreeMap<>();
        parts.forEach((name, text) ->
                digests.put(name, Digest.of(text.getBytes(UTF_8)).hex().substring(0, 16)));
        if (Boolean.getBoolean("release.pin")) {
            Files.write(pins, Json.write(Json.object("version", version, "digests", digests)));
        }
        JsonValue released = Json.read(Files.readAllBytes(pins), pins.toString());
        int releasedVersion = released.get("version").asInt();
        assertTrue(version >= releasedVersion, constant + " is below the released " + releasedVersion);
        if (version == releasedVersion) {
            Map<String, String> pinned = released.get("digests").asStringMap();
            Set<String> differing = new TreeSet<>(digests.keySet());
            differing.addAll(pinned.keySet());
            differing.removeIf(name -> Objects.equals(pinned.get(name), digests.get(name)));
            assertEquals(
                    Set.of(),
                    differing,
                    "these differ from what the released version " + version + " stood for; raise " + constant);
        }
    }
}
