package dev.behaviorlock.evidence;

import static dev.behaviorlock.evidence.Fixtures.beside;
import static dev.behaviorlock.evidence.Fixtures.evidence;
import static dev.behaviorlock.evidence.Fixtures.refused;
import static dev.behaviorlock.evidence.Fixtures.replace;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileReadingTest {
    private final ProfileStore store = new ProfileStore(new LineNormalizer(2));

    @TempDir
    Path directory;

    private Path file;
    private StoredProfile written;

    @BeforeEach
    void write() {
        file = directory.resolve("p");
        written = store.write(evidence("1.0.0", "trace", "secret\nplain\n", "gateway", "sent\n"), file);
    }

    private void isRefused(Reason reason, String words) {
        refused(reason, words, () -> store.read(file));
    }

    /** Writes a profile whose ids and digests all agree with the changed behaviors. */
    private void forge(int version, Consumer<List<Behavior>> change) throws IOException {
        List<Behavior> behaviors = new ArrayList<>(written.profile().behaviors());
        change.accept(behaviors);
        Profile forged = written.profile().toBuilder()
                .normalizerVersion(version)
                .behaviors(behaviors)
                .build();
        Files.write(
                file,
                Json.write(ProfileFormat.json(
                        forged, forged.artifacts(), written.context().digest())));
    }

    @Test
    void namesTheForgedBehaviorAlthoughEveryDigestAgrees() throws IOException {
        forge(2, list -> list.remove(1));
        isRefused(Reason.REPLAY_MISMATCH, "it leaves out [filesystem.read read-2 secret by @scope/sample]");
        forge(2, list -> list.add(list.get(1).toBuilder().target("invented").build()));
        isRefused(Reason.REPLAY_MISMATCH, "does not show [filesystem.read read-2 invented by @scope/sample]");
        forge(2, list -> list.set(1, list.get(1).toBuilder().owner("other").build()));
        isRefused(Reason.REPLAY_MISMATCH, "does not show [filesystem.read read-2 secret by other]");
        forge(2, list -> list.set(1, list.get(1).toBuilder().outcome("failed").build()));
        isRefused(Reason.REPLAY_MISMATCH, "behaviors[1].outcome is \"failed\" instead of \"success\"");
    }

    @Test
    void anArtifactCannotBeDroppedTogetherWithItsBehaviors() throws IOException {
        Profile without = new LineNormalizer(2).normalize(evidence("1.0.0", "trace", "secret\nplain\n"));
        Files.write(
                file,
                Json.write(ProfileFormat.json(
                        without, without.artifacts(), written.context().digest())));
        isRefused(Reason.REPLAY_MISMATCH, "it leaves out [filesystem.read read-2 sent");
    }

    @Test
    void anOlderProfileIsDerivedAgain() {
        StoredProfile read = new ProfileStore(new LineNormalizer(3)).read(file);
        assertTrue(read.verification().intact() && read.verification().rederived());
        assertFalse(read.verification().replayed());
        assertEquals(new LineNormalizer(3).normalize(written.evidence()), read.profile());
    }

    @Test
    void claimingAnOlderNormalizerGetsNothingBelieved() throws IOException {
        forge(1, List::clear);
        assertEquals(written.profile(), store.read(file).profile());
        assertFalse(store.read(file).verification().replayed());
        replace(file, "\"networkMode\": \"sinkhole\"", "\"networkMode\": \"none\"");
        isRefused(Reason.REPLAY_MISMATCH, "capture.networkMode");
        forge(1, List::clear);
        replace(beside(file, ".evidence.strace"), "secret", "public");
        isRefused(Reason.DIGEST_MISMATCH, "p.evidence.strace has the digest");
    }

    @Test
    void refusesNewerVersionsByName() throws IOException {
        refused(Reason.UNSUPPORTED_VERSION, "normalizer 2", () -> new ProfileStore(new LineNormalizer(1)).read(file));
        Files.writeString(file, "{\"kind\": \"behaviorlock.profile\", \"formatVersion\": 2, \"anything\": []}");
        isRefused(Reason.UNSUPPORTED_VERSION, "profile format 2");
    }

    @Test
    void namesTheCompanionThatChanged() throws IOException {
        replace(beside(file, ".evidence.context.json"), "sinkhole", "none");
        isRefused(Reason.DIGEST_MISMATCH, "p.evidence.context.json has the digest");
        write();
        replace(beside(file, ".evidence.gateway.log"), "\n", "\r\n");
        isRefused(Reason.DIGEST_MISMATCH, "line endings");
        write();
        Files.writeString(beside(file, ".evidence.strace"), "not a trace\n\n");
        isRefused(Reason.DIGEST_MISMATCH, "p.evidence.strace has the digest");
    }

    @Test
    void opensAfterWindowsOrAFormatter() throws IOException {
        for (Path json : List.of(file, beside(file, ".evidence.context.json"))) {
            String indented = new String(Json.write(Json.read(json, 1 << 20)), UTF_8);
            for (byte[] variant : List.of(
                    ("\ufeff" + indented.replace("\n", "\r\n")).getBytes(UTF_8),
                    ("\ufeff" + indented).getBytes(UTF_16LE),
                    indented.replace("\n  ", "\n\t")
                            .replace("\\u00e9", "\u00e9")
                            .replace("/", "\\/")
                            .getBytes(UTF_8),
                    (indented + "\n\n").getBytes(UTF_8),
                    Json.canonical(Json.read(json, 1 << 20)))) {
                Files.write(json, variant);
                StoredProfile read = store.read(file);
                assertEquals(written.profile(), read.profile());
                assertTrue(read.verification().replayed());
            }
        }
    }

    @Test
    void refusesWhatIsNotExactlyAProfile() throws IOException {
        String good = Files.readString(file);
        String[][] cases = {
            {good.replace("\"behaviors\": [", "\"behaviors\": [], \"behaviors\": ["), "behaviors is a duplicate key"},
            {good + "{}", "data after"},
            {good.substring(0, good.length() / 2), "ends too early"},
            {good.replace("\"formatVersion\": 1", "\"formatVersion\": 1.5"), "formatVersion must be a whole number"},
            {good.replace("\"normalizerVersion\": 2", "\"normalizerVersion\": 0"), "must be 1 or more"},
            {good.replace("\"arguments\": []", "\"arguments\": \"\""), "behaviors[0].arguments must be an array"},
            {"[".repeat(100_000), "nested deeper"},
            {"", "is empty"},
            {"[]", "must be an object"},
            {"{\"name\": \"sample\"}", "is not a profile"}
        };
        for (String[] bad : cases) {
            Files.writeString(file, bad[0]);
            isRefused(Reason.MALFORMED, bad[1]);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".evidence.context.json"})
    void refusesAnOversizedFileWithoutReadingIt(String suffix) throws IOException {
        try (RandomAccessFile sparse = new RandomAccessFile(beside(file, suffix).toFile(), "rw")) {
            sparse.setLength(ProfileFormat.MAX_BYTES + 1);
        }
        isRefused(Reason.UNREADABLE, "more than the limit");
    }

    @ParameterizedTest
    @ValueSource(strings = {".evidence.strace", ".evidence.context.json", ".evidence.gateway.log"})
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void refusesACompanionThatIsMissingALinkOrAFifo(String suffix) throws Exception {
        Path companion = beside(file, suffix);
        Path moved = Files.move(companion, directory.resolve("moved"));
        isRefused(Reason.UNREADABLE, suffix + " is missing");
        Files.createSymbolicLink(companion, moved);
        isRefused(Reason.UNREADABLE, "a symbolic link");
        Files.delete(companion);
        Programs.run(directory, "mkfifo p" + suffix);
        isRefused(Reason.UNREADABLE, "a FIFO");
        refused(Reason.UNREADABLE, "a FIFO", () -> store.read(companion));
    }

    @Test
    void aContextCannotNameAFileElsewhere() throws IOException {
        EvidenceContext context = new EvidenceContext(
                written.profile().capture(),
                written.evidence().decoys(),
                List.of(new ArtifactInfo(
                        "x/../../y",
                        written.profile().artifacts().get(0).size(),
                        written.profile().artifacts().get(0).digest())));
        Files.write(beside(file, ".evidence.context.json"), context.bytes());
        replace(file, written.context().digest().hex(), context.digest().hex());
        isRefused(Reason.MALFORMED, "is not the name of an artifact");
    }
}
