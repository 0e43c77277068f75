package dev.behaviorlock.evidence;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Normalizer;
import dev.behaviorlock.trace.TraceNormalizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Files that earlier releases wrote must open for ever. {@code format-1} pins the format's bytes with a normalizer that
 * never changes; each {@code normalizer-N} was written by that version of the real one. When the current one no longer
 * replays, raise the normalizer's version and run this class with {@code -Dgolden.update=true}.
 */
class GoldenTest {
    private static final Path GOLDEN = Fixtures.RESOURCES.resolve("golden");
    private static final Normalizer NORMALIZER = new TraceNormalizer();
    private static final String CURRENT = "normalizer-" + NORMALIZER.version();

    @BeforeAll
    static void updateWhenAsked(@TempDir Path scratch) throws IOException {
        if (Boolean.getBoolean("golden.update")) {
            write(NORMALIZER, Fixtures.traced(), GOLDEN.resolve(CURRENT), scratch);
        }
    }

    private static void write(Normalizer normalizer, Evidence evidence, Path directory, Path scratch)
            throws IOException {
        ProfileStore store = new ProfileStore(normalizer);
        StoredProfile profile =
                store.write(evidence, Files.createDirectories(directory).resolve("profile.json"));
        SigningKey.generateEd25519(scratch.resolve("key"), scratch.resolve("pub"));
        Files.copy(scratch.resolve("pub"), directory.resolve("signer.pub"), StandardCopyOption.REPLACE_EXISTING);
        new Bundles(store)
                .sign(
                        BundleContent.builder().profile(profile).build(),
                        SigningKey.read(scratch.resolve("key")),
                        directory.resolve("profile.bundle"));
    }

    @Test
    void formatOneIsReadAndWrittenByteForByte(@TempDir Path scratch) throws IOException {
        ProfileStore store = new ProfileStore(new LineNormalizer(1));
        Path golden = GOLDEN.resolve("format-1");
        for (StoredProfile stored : open(store, golden)) {
            assertTrue(stored.verification().replayed());
            store.copy(stored, scratch.resolve("profile.json"));
            for (String name : Fixtures.names(scratch)) {
                assertArrayEquals(
                        Files.readAllBytes(golden.resolve(name)), Files.readAllBytes(scratch.resolve(name)), name);
            }
        }
    }

    @Test
    void everyNormalizersFilesOpenAndAreDerivedAlike() throws IOException {
        for (int version = 1; version <= NORMALIZER.version(); version++) {
            for (StoredProfile stored : open(new ProfileStore(NORMALIZER), GOLDEN.resolve("normalizer-" + version))) {
                assertEquals(
                        version == NORMALIZER.version(), stored.verification().replayed());
                assertNotEquals(
                        stored.verification().replayed(), stored.verification().rederived());
                assertEquals(NORMALIZER.version(), stored.profile().normalizerVersion());
                assertTrue(stored.profile().behaviors().stream()
                        .anyMatch(behavior -> behavior.target().equals("$HOME/.npmrc")));
            }
        }
    }

    private static List<StoredProfile> open(ProfileStore store, Path directory) {
        BundleRequirements trusting = BundleRequirements.builder()
                .trust(TrustedKey.read(directory.resolve("signer.pub")))
                .build();
        return List.of(
                store.read(directory.resolve("profile.json")),
                new Bundles(store)
                        .verify(directory.resolve("profile.bundle"), trusting)
                        .profiles()
                        .get(0));
    }
}
