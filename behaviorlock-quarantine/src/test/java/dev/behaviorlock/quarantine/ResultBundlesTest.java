package dev.behaviorlock.quarantine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.BundleContent;
import dev.behaviorlock.evidence.BundleRequirements;
import dev.behaviorlock.evidence.Bundles;
import dev.behaviorlock.evidence.SigningKey;
import dev.behaviorlock.evidence.TrustedKey;
import dev.behaviorlock.evidence.VerificationException;
import dev.behaviorlock.quarantine.fixture.Change;
import dev.behaviorlock.quarantine.fixture.Repo;
import dev.behaviorlock.quarantine.fixture.Results;
import dev.behaviorlock.quarantine.operation.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultBundlesTest {
    private static final ResultBundles RESULTS = new ResultBundles(Engine.store());
    private static final Bundles BUNDLES = new Bundles(Engine.store());
    private static final String IMAGE = "sha256:" + "a".repeat(64);

    @TempDir
    static Path shared;

    @TempDir
    Path temp;

    private static Result original;
    private static TrustedKey trusted;
    private Path file;

    @BeforeAll
    static void runOnce() throws IOException {
        Change change = Change.of(shared, OperationsContract.PROJECT, Map.of("README.md", "text\n"));
        original = Quarantine.builder()
                .policy(Policy.builder().backend("bwrap").build())
                .build()
                .run(
                        change.request("node-test/v1")
                                .head(change.head())
                                .repositoryName("acme/shop")
                                .build(),
                        Files.createDirectory(shared.resolve("out")).resolve("r.json"));
        trusted = SigningKey.generateEd25519(shared.resolve("key"), shared.resolve("key.pub"));
    }

    @BeforeEach
    void copy() {
        Repo.exec(shared, List.of("cp", "-R", "out/.", temp.toString()));
        file = temp.resolve("r.json");
    }

    private Result signAndVerify(BundleContent.Builder content, ResultBinding.Builder expected) {
        Path bundle = temp.resolve("bundle");
        BUNDLES.sign(content.build(), SigningKey.read(shared.resolve("key")), bundle);
        return RESULTS.result(BUNDLES.verify(
                bundle,
                ResultBundles.require(expected.build(), BundleRequirements.builder())
                        .trust(trusted)
                        .build()));
    }

    private static void refused(String cause, Executable action) {
        String message = assertThrows(BehaviorLockException.class, action).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void verifiesOnlyTheExpectedResult() {
        BundleContent.Builder content = RESULTS.content(file, List.of());
        ResultBinding bound = original.binding();

        Result verified = Results.expect(
                Status.PASSED,
                "",
                signAndVerify(content, ResultBinding.builder().copyOf(bound)));

        assertArrayEquals(original.json(), verified.json());
        for (ResultBinding.Builder other : List.of(
                ResultBinding.builder().copyOf(bound).operation("patch-apply/v1"),
                ResultBinding.builder().copyOf(bound).repository("acme/other"),
                ResultBinding.builder().copyOf(bound).base(bound.head().orElseThrow()),
                ResultBinding.builder().copyOf(bound).head(bound.base().orElseThrow()),
                ResultBinding.builder().copyOf(bound).patch(Digest.of(new byte[0])),
                ResultBinding.builder().copyOf(bound).file(Digest.of(new byte[0])))) {
            assertEquals(
                    VerificationException.Reason.UNEXPECTED_SUBJECT,
                    assertThrows(VerificationException.class, () -> signAndVerify(content, other))
                            .reason());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"patch", "patched-stdout", "base.profile.json.evidence.strace"})
    void signsNoChangedArtifact(String name) throws IOException {
        Files.writeString(temp.resolve("r.json." + name), "\n", StandardOpenOption.APPEND);
        refused("r.json." + name, () -> RESULTS.content(file, List.of()));
    }

    @Test
    void signsNoProfileOfAnotherRun() {
        Engine.store()
                .copy(
                        Engine.store().read(temp.resolve("r.json.base.profile.json")),
                        temp.resolve("r.json.patched.profile.json"));
        refused("patched.profile.json is not the one", () -> RESULTS.content(file, List.of()));
    }

    @Test
    void refusesABundleThatContradictsItsResult() {
        refused(
                "claims another image",
                () -> signAndVerify(RESULTS.content(file, List.of()).claim("image", IMAGE), ResultBinding.builder()));
    }

    /** These hold only the fields by which Trivy, Grype, Syft and our inventory name an image. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'Metadata': {'ImageID': '@'}}",
                "{'source': {'type': 'image', 'target': {'imageID': '@'}}}",
                "{'runs': [{'properties': {'imageID': '@'}}]}",
                "{'source': {'type': 'image', 'version': 'latest', 'metadata': {'imageID': '@'}}}",
                "{'metadata': {'component': {'bom-ref': '@', 'version': '@'}}}",
                "{'metadata': {'component': {'properties': [{'name': 'aquasecurity:trivy:ImageID', 'value': '@'}]}}}"
            })
    void findsTheImageOfAReport(String form) {
        Function<String, byte[]> about =
                id -> form.replace('\'', '"').replace("@", id).getBytes(UTF_8);

        ImageReport.requireAbout(IMAGE, about.apply(IMAGE), "scan");
        refused(
                "is about the image sha256:bbb",
                () -> ImageReport.requireAbout(IMAGE, about.apply("sha256:" + "b".repeat(64)), "scan"));
        refused("names no image id", () -> ImageReport.requireAbout(IMAGE, about.apply("runner:latest"), "scan"));
    }

    @Test
    void takesNoManifestDigestForAnImageId() {
        Function<String, byte[]> syft = version ->
                ("{'metadata': {'component': {'bom-ref': '0123456789abcdef', 'version': '" + version + "'}}}")
                        .replace('\'', '"')
                        .getBytes(UTF_8);

        refused(
                "names no image id",
                () -> ImageReport.requireAbout(IMAGE, syft.apply("sha256:" + "b".repeat(64)), "scan"));
        ImageReport.requireAbout(IMAGE, syft.apply(IMAGE), "scan");
        ImageReport.requireAbout(IMAGE, syft.apply("a".repeat(64)), "scan");
    }

    @Test
    void bindsNoReportToARunWithoutAnImage() throws IOException {
        Path scan = Files.writeString(temp.resolve("scan.json"), "{\"Metadata\": {\"ImageID\": \"" + IMAGE + "\"}}");
        refused("ran in no image", () -> RESULTS.content(file, List.of(scan)));
    }
}
