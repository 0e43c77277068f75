package dev.behaviorlock.evidence;

import static dev.behaviorlock.evidence.Fixtures.beside;
import static dev.behaviorlock.evidence.Fixtures.evidence;
import static dev.behaviorlock.evidence.Fixtures.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.interfaces.ECPublicKey;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERSequence;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each refused bundle is valid but for one part. */
class BundleTest {
    private static final String TRACE = "profiles/1/profile.json.evidence.strace";
    private static final String COMMIT = "c".repeat(40);

    private final ProfileStore store = new ProfileStore(new LineNormalizer(1));
    private final Bundles bundles = new Bundles(store);

    @TempDir
    Path directory;

    private Path bundle;
    private SigningKey key;
    private StoredProfile profile;

    @BeforeEach
    void sign() {
        bundle = directory.resolve("b");
        SigningKey.generateEd25519(directory.resolve("k.key"), directory.resolve("k.pub"));
        key = SigningKey.read(directory.resolve("k.key"));
        profile = store.write(evidence("1.0.0", "trace", "secret\nplain\n"), directory.resolve("p"));
        bundles.sign(content().build(), key, bundle);
    }

    private BundleContent.Builder content() {
        return BundleContent.builder()
                .profile(profile)
                .claim("commit", COMMIT)
                .attachment("scan/report.json", Artifact.of("{}".getBytes(UTF_8)));
    }

    private BundleRequirements.Builder trusting() {
        return BundleRequirements.builder().trust(key.publicKey());
    }

    private VerifiedBundle verify(BundleRequirements.Builder requirements) {
        return bundles.verify(bundle, requirements.build());
    }

    @Test
    void givesBackWhatWasSigned() {
        VerifiedBundle verified = verify(trusting()
                .kind("profiles")
                .claim("commit", COMMIT)
                .subject("pkg:npm/%40scope/sample@1.0.0")
                .subject("@scope/sample@1.0.0", Fixtures.integrity()));
        assertEquals(profile.profile(), verified.profiles().get(0).profile());
        assertEquals(
                Optional.of(key.publicKey().id()),
                verified.profiles().get(0).verification().signer());
        assertEquals(Map.of("commit", COMMIT), verified.claims());
        assertArrayEquals(
                "{}".getBytes(UTF_8),
                LineNormalizer.bytes(verified.attachments().get("scan/report.json")));
    }

    @Test
    void isTheSameBytesEveryTimeWithEitherAlgorithm() throws IOException {
        SigningKey.generateEcdsaP256(directory.resolve("e.key"), directory.resolve("e.pub"));
        for (String name : List.of("k.key", "e.key")) {
            bundles.sign(content().build(), SigningKey.read(directory.resolve(name)), bundle);
            byte[] first = Files.readAllBytes(bundle);
            Fixtures.replace(directory.resolve("p"), "\n", "\r\n");
            profile = store.read(directory.resolve("p"));
            bundles.sign(content().build(), SigningKey.read(directory.resolve(name)), bundle);
            assertArrayEquals(first, Files.readAllBytes(bundle));
        }
    }

    @Test
    void isNotVerifiedWithoutATrustedKey() {
        TrustedKey other = SigningKey.generateEd25519(directory.resolve("o.key"), directory.resolve("o.pub"));
        refused(Reason.UNTRUSTED_KEY, "no key is trusted", () -> verify(BundleRequirements.builder()));
        refused(
                Reason.UNTRUSTED_KEY,
                key.publicKey().id(),
                () -> verify(BundleRequirements.builder().trust(other)));
        assertEquals(
                key.publicKey(),
                verify(BundleRequirements.builder().trust(other).trust(key.publicKey()))
                        .signer());
    }

    @Test
    void refusesAValidBundleAboutSomethingElse() {
        String other = "sha512-" + Base64.getEncoder().encodeToString(new byte[64]);
        String sha1 = "sha1-" + Base64.getEncoder().encodeToString(new byte[20]);
        refused(
                Reason.UNEXPECTED_SUBJECT,
                "sample@1.0.1 is expected",
                () -> verify(trusting().subject("@scope/sample@1.0.1")));
        refused(Reason.UNEXPECTED_SUBJECT, other, () -> verify(trusting().subject("@scope/sample@1.0.0", other)));
        refused(Reason.UNEXPECTED_SUBJECT, sha1, () -> verify(trusting().integrity(sha1)));
        refused(
                Reason.UNEXPECTED_SUBJECT,
                "its commit is " + COMMIT,
                () -> verify(trusting().claim("commit", "c")));
        refused(
                Reason.UNEXPECTED_SUBJECT,
                "claims no base",
                () -> verify(trusting().claim("base", "")));
        refused(
                Reason.UNEXPECTED_SUBJECT,
                "its kind is profiles",
                () -> verify(trusting().kind("result")));
        assertThrows(BehaviorLockException.class, () -> trusting().integrity(""));
    }

    @Test
    void refusesFilesThatWereChangedAddedRemovedOrMoved() throws IOException {
        repacked(Reason.DIGEST_MISMATCH, TRACE, files -> files.put(TRACE, "public\nplain\n".getBytes(UTF_8)));
        repacked(
                Reason.DIGEST_MISMATCH,
                "report.json",
                files -> files.put("attachments/scan/report.json", "[]".getBytes(UTF_8)));
        repacked(Reason.DIGEST_MISMATCH, "was not signed", files -> files.put("attachments/x", new byte[1]));
        repacked(Reason.DIGEST_MISMATCH, "lacks the signed file", files -> files.remove(TRACE));
        repacked(
                Reason.MALFORMED,
                "signed order",
                files -> files.put("profiles/1/profile.json", files.remove("profiles/1/profile.json")));
    }

    @Test
    void refusesEvidenceThatWasRewrittenTogetherWithItsProfileAndStatement() throws IOException {
        byte[] signature = signature(files());
        profile = store.write(evidence("1.0.0", "trace", "plain\n"), directory.resolve("p"));
        bundles.sign(content().build(), key, bundle);
        repacked(Reason.BAD_SIGNATURE, "was changed after", files -> putSignature(files, signature));
    }

    @Test
    void aSignatureDoesNotExcuseAProfileFromReplay() throws IOException {
        Map<String, byte[]> files = files();
        byte[] honest = files.get("profiles/1/profile.json");
        byte[] forged = new String(honest, UTF_8).replace("secret", "public").getBytes(UTF_8);
        repacked(Reason.REPLAY_MISMATCH, "leaves out [filesystem.read read-1 secret", changed -> {
            changed.put("profiles/1/profile.json", forged);
            resign(
                    changed,
                    text -> text.replace(
                            Digest.of(honest).hex(), Digest.of(forged).hex()));
        });
    }

    @Test
    void refusesStatementsThatDoNotFitTheirFiles() throws IOException {
        repacked(
                Reason.UNSUPPORTED_VERSION,
                "bundle:v2",
                files -> resign(files, text -> text.replace("bundle:v1", "bundle:v2")));
        repacked(
                Reason.UNEXPECTED_SUBJECT,
                "no subject",
                files -> resign(files, text -> text.replace("sample@1.0.0", "other@1.0.0")));
        repacked(
                Reason.MALFORMED,
                "neither an attachment",
                files -> resign(files, text -> text.replace("[\"profiles/1/profile.json\"]", "[]")));
    }

    @Test
    void acceptsAnEmbeddersSignerAndOnlyOneSpellingOfItsSignature() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        KeyPair pair = generator.generateKeyPair();
        TrustedKey trusted = TrustedKey.of(pair.getPublic());
        BundleRequirements requirements =
                BundleRequirements.builder().trust(trusted).build();
        for (int i = 0; i < 16; i++) {
            bundles.sign(content().build(), new JdkSigner(trusted, pair.getPrivate()), bundle);
            assertEquals(trusted, bundles.verify(bundle, requirements).signer());
        }

        Map<String, byte[]> files = files();
        ASN1Sequence signature = ASN1Sequence.getInstance(signature(files));
        BigInteger order = ((ECPublicKey) pair.getPublic()).getParams().getOrder();
        ASN1Integer mirrored = new ASN1Integer(order.subtract(((ASN1Integer) signature.getObjectAt(1)).getValue()));
        putSignature(files, new DERSequence(signature.getObjectAt(0), mirrored).getEncoded());
        pack(files);
        refused(Reason.BAD_SIGNATURE, "does not verify", () -> bundles.verify(bundle, requirements));

        Signer mismatched = new JdkSigner(trusted, generator.generateKeyPair().getPrivate());
        assertThrows(KeyException.class, () -> bundles.sign(content().build(), mismatched, bundle));
    }

    @Test
    void refusesALongerEd25519Signature() throws IOException {
        repacked(
                Reason.BAD_SIGNATURE,
                "does not verify",
                files -> putSignature(files, Arrays.copyOf(signature(files), 65)));
    }

    @Test
    void signsNothingThatChangedSinceItWasVerifiedAndReplacesNoOtherFile() throws IOException {
        for (String input : List.of("p", "p.evidence.strace", "k.key")) {
            assertThrows(
                    BehaviorLockException.class, () -> bundles.sign(content().build(), key, directory.resolve(input)));
        }
        assertEquals(profile.profile(), store.read(directory.resolve("p")).profile());
        Fixtures.replace(beside(directory.resolve("p"), ".evidence.strace"), "secret", "public");
        refused(Reason.DIGEST_MISMATCH, TRACE, () -> bundles.sign(content().build(), key, directory.resolve("c")));
        assertFalse(Files.exists(directory.resolve("c")));
    }

    @Test
    void anAttachmentThatChangesAfterVerificationCannotBeRead() throws IOException {
        Artifact attachment = verify(trusting()).attachments().get("scan/report.json");
        Map<String, byte[]> files = files();
        files.put("attachments/scan/report.json", "[]".getBytes(UTF_8));
        pack(files);
        assertThrows(BehaviorLockException.class, () -> LineNormalizer.bytes(attachment));
    }

    @Test
    void carriesOtherKindsOfContent() {
        bundles.sign(
                BundleContent.builder()
                        .kind("result")
                        .attachment("empty", Artifact.of(new byte[0]))
                        .subject("base", "gitCommit", COMMIT)
                        .build(),
                key,
                bundle);
        assertTrue(
                verify(trusting().kind("result").subject("base")).attachments().containsKey("empty"));
        for (String name : List.of("../x", "/x", "a//b", "", "x".repeat(89), "SCAN/report.json", "scan", "caf\u00e9")) {
            assertThrows(BehaviorLockException.class, () -> content().attachment(name, Artifact.of(new byte[0])), name);
        }
    }

    @Test
    void saysWhenAFileIsTheOtherKind() {
        refused(Reason.MALFORMED, "is a bundle, not a profile", () -> store.read(bundle));
        refused(
                Reason.MALFORMED,
                "is not a bundle",
                () -> bundles.verify(directory.resolve("p"), trusting().build()));
        refused(
                Reason.UNREADABLE,
                "a directory",
                () -> bundles.verify(directory, trusting().build()));
    }

    private record JdkSigner(TrustedKey publicKey, PrivateKey key) implements Signer {
        @Override
        public byte[] sign(byte[] message) throws GeneralSecurityException {
            Signature signature = Signature.getInstance("SHA256withECDSA");
            signature.initSign(key);
            signature.update(message);
            return signature.sign();
        }
    }

    private void repacked(Reason reason, String words, Consumer<Map<String, byte[]>> change) throws IOException {
        Map<String, byte[]> original = files();
        Map<String, byte[]> changed = files();
        change.accept(changed);
        pack(changed);
        refused(reason, words, () -> verify(trusting()));
        pack(original);
        verify(trusting());
    }

    private Map<String, byte[]> files() {
        Map<String, byte[]> files = new LinkedHashMap<>();
        BundleArchive.read(bundle).forEach((name, part) -> files.put(name, part.bytes(Integer.MAX_VALUE)));
        return files;
    }

    private void pack(Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            BundleArchive.beginFile(file.getKey(), file.getValue().length, out);
            out.write(file.getValue());
            BundleArchive.endFile(file.getValue().length, out);
        }
        BundleArchive.end(out);
        Files.write(bundle, out.toByteArray());
    }

    private void resign(Map<String, byte[]> files, UnaryOperator<String> edit) {
        String statement = new String(envelope(files).get("payload").as(Base64.getDecoder()::decode), UTF_8);
        files.put(BundleArchive.ENVELOPE, Envelope.seal(edit.apply(statement).getBytes(UTF_8), key));
    }

    private static JsonValue envelope(Map<String, byte[]> files) {
        return Json.read(files.get(BundleArchive.ENVELOPE), "envelope");
    }

    private static byte[] signature(Map<String, byte[]> files) {
        return envelope(files).get("signatures").items().get(0).get("sig").as(Base64.getDecoder()::decode);
    }

    private static void putSignature(Map<String, byte[]> files, byte[] signature) {
        String text = new String(files.get(BundleArchive.ENVELOPE), UTF_8)
                .replace(
                        Base64.getEncoder().encodeToString(signature(files)),
                        Base64.getEncoder().encodeToString(signature));
        files.put(BundleArchive.ENVELOPE, text.getBytes(UTF_8));
    }
}
