package dev.behaviorlock.evidence;

import static dev.behaviorlock.evidence.Programs.attempt;
import static dev.behaviorlock.evidence.Programs.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.evidence.Programs.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands of docs/evidence.md, as they stand there, on real bundles. */
class StandardToolsTest {
    private final ProfileStore store = new ProfileStore(new LineNormalizer(1));

    @TempDir
    Path directory;

    @Test
    void tarExtractsProfilesThatValidate() throws Exception {
        StoredProfile signed = sign(false);
        assertEquals("", run(directory, "tar -xf new.bundle"));
        assertEquals(
                signed.profile(),
                store.read(directory.resolve("profiles/1/profile.json")).profile());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void opensslVerifiesTheSignature(boolean ecdsa) throws Exception {
        Programs.require("openssl");
        sign(ecdsa);
        List<String> commands = documented("openssl").lines().toList();
        String script = String.join(
                "\n",
                commands.stream()
                        .filter(line -> !line.endsWith(ecdsa ? "# Ed25519" : "# ECDSA"))
                        .toList());
        assertEquals(commands.size() - 1, script.lines().count());

        assertVerified(shell(script));
        trustAnotherKey(ecdsa);
        assertNotEquals(0, shell(script).exitCode());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void cosignVerifiesTheSignatureAndTheTarball(boolean ecdsa) throws Exception {
        Programs.require("cosign");
        sign(ecdsa);
        String script = documented("cosign");
        Path tarball = Files.write(directory.resolve("package.tgz"), Fixtures.TARBALL);
        assertVerified(shell(script));

        Files.writeString(tarball, "another tarball");
        assertTrue(shell(script).output().contains("does not match"));
        Files.write(tarball, Fixtures.TARBALL);
        trustAnotherKey(ecdsa);
        assertTrue(shell(script).output().contains("failed to verify signature"));
    }

    private StoredProfile sign(boolean ecdsa) {
        generate(ecdsa, "ci.key");
        StoredProfile profile =
                store.write(Fixtures.evidence("1.0.0", "trace", "a\n", "gateway", ""), directory.resolve("p"));
        new Bundles(store)
                .sign(
                        BundleContent.builder().profile(profile).build(),
                        SigningKey.read(directory.resolve("ci.key")),
                        directory.resolve("new.bundle"));
        return profile;
    }

    private void trustAnotherKey(boolean ecdsa) throws IOException {
        Files.delete(directory.resolve("ci.pub"));
        generate(ecdsa, "other.key");
    }

    private void generate(boolean ecdsa, String name) {
        if (ecdsa) {
            SigningKey.generateEcdsaP256(directory.resolve(name), directory.resolve("ci.pub"));
        } else {
            SigningKey.generateEd25519(directory.resolve(name), directory.resolve("ci.pub"));
        }
    }

    private static String documented(String heading) throws IOException {
        String page = Files.readString(Path.of("..", "docs", "evidence.md"));
        assertTrue(page.contains("### " + heading + "\n"));
        int start = page.indexOf("```sh\n", page.indexOf("### " + heading + "\n")) + "```sh\n".length();
        return page.substring(start, page.indexOf("```", start));
    }

    private Result shell(String script) throws Exception {
        return attempt(directory, List.of("sh", "-ec", script));
    }

    private static void assertVerified(Result result) {
        assertEquals(0, result.exitCode(), result.output());
        assertTrue(result.output().contains("Verified"), result.output());
    }
}
