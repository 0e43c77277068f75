package dev.behaviorlock.evidence;

import static dev.behaviorlock.evidence.Programs.run;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTest {
    private static final String P256 = "ecparam -name prime256v1 -genkey";
    private static final byte[] MESSAGE = "a message".getBytes(UTF_8);

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "genpkey -algorithm ed25519, ",
        "genpkey -algorithm ed25519, pkey -aes-256-cbc",
        "genpkey -algorithm ed25519, pkcs8 -topk8 -scrypt",
        "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256, ",
        P256 + ", ",
        P256 + " -param_enc explicit, ec -param_enc named_curve -aes128",
        P256 + ", ec -aes256",
        P256 + ", ec -des3",
        P256 + ", pkcs8 -topk8 -v2 des3",
        P256 + ", pkcs8 -topk8 -v1 PBE-SHA1-3DES"
    })
    void signsWithKeysThatOpensslMade(String generate, String encrypt) throws Exception {
        // Encryption of a password outside ASCII is where implementations disagree.
        String password = "s\u00e9same ouvre-toi";
        Files.writeString(directory.resolve("password"), password + "\n");
        run(directory, "openssl " + generate + " -out plain");
        Path file = directory.resolve(encrypt == null ? "plain" : "encrypted");
        if (encrypt != null) {
            run(directory, "openssl " + encrypt + " -in plain -out encrypted -passout file:password");
            assertTrue(fails("is encrypted", () -> SigningKey.read(file)).needsPassword());
            assertTrue(fails("password is wrong", () -> SigningKey.read(file, "wrong".toCharArray()))
                    .needsPassword());
        }
        run(directory, "openssl pkey -in " + file.getFileName() + " -passin file:password -pubout -out public");

        SigningKey key = SigningKey.read(file, password.toCharArray());
        TrustedKey trusted = TrustedKey.read(directory.resolve("public"));
        assertEquals(trusted, key.publicKey());
        assertTrue(trusted.verifies(MESSAGE, key.sign(MESSAGE)));
        assertFalse(trusted.verifies(new byte[1], key.sign(MESSAGE)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void opensslReadsGeneratedKeys(boolean ecdsa) throws Exception {
        Path key = directory.resolve("k.key");
        Path pub = directory.resolve("k.pub");
        TrustedKey made = ecdsa ? SigningKey.generateEcdsaP256(key, pub) : SigningKey.generateEd25519(key, pub);
        assertEquals(Files.readString(pub), run(directory, "openssl pkey -in k.key -pubout"));
        run(directory, "openssl pkey -pubin -in k.pub -outform DER -out k.der");
        assertTrue(
                run(directory, "openssl dgst -sha256 k.der").contains(made.id().substring("sha256:".length())));
        assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(key)));

        fails("never replaced", () -> SigningKey.generateEd25519(key, directory.resolve("other.pub")));
        fails("never replaced", () -> SigningKey.generateEd25519(directory.resolve("other.key"), pub));
        assertEquals(made, SigningKey.read(key).publicKey());
    }

    @Test
    void readsKeysAsEditorsAndSecretStoresLeaveThem() throws Exception {
        Path key = directory.resolve("k.key");
        TrustedKey made = SigningKey.generateEcdsaP256(key, directory.resolve("k.pub"));
        String pem = Files.readString(key);
        for (String variant : List.of(
                "\ufeff" + pem.replace("\n", "\r\n"),
                pem.replace("\n", " "),
                pem.replace("\n", "\\n"),
                "the key of CI\n" + pem.indent(4),
                pem + made.pem())) {
            assertEquals(made, SigningKey.parse(variant, new char[0]).publicKey());
        }
        assertEquals(made, TrustedKey.read(Files.writeString(directory.resolve("wide"), made.pem(), UTF_16)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "genpkey -algorithm ed448",
                "genpkey -algorithm RSA",
                "ecparam -name secp384r1 -genkey",
                "ecparam -name secp256k1 -genkey"
            })
    void refusesOtherAlgorithms(String generate) throws Exception {
        run(directory, "openssl " + generate + " -out key");
        run(directory, "openssl pkey -in key -pubout -out public");
        fails("not an Ed25519 or ECDSA P-256 key", () -> SigningKey.read(directory.resolve("key")));
        fails("neither an Ed25519", () -> TrustedKey.read(directory.resolve("public")));
    }

    @Test
    void saysWhichHalfOfAPairIsNeededAndWhatIsDamaged() throws Exception {
        Path key = directory.resolve("k.key");
        Path pub = directory.resolve("k.pub");
        String pem = SigningKey.generateEd25519(key, pub).pem();
        fails("use the .pub file", () -> TrustedKey.read(key));
        fails("needs the .key file", () -> SigningKey.read(pub));
        fails("2 keys", () -> TrustedKey.parse(pem + pem));
        fails("no whole PEM block", () -> TrustedKey.parse(pem.substring(0, 50)));
        fails("not Base64", () -> TrustedKey.parse(pem.replace("MC", "M!")));
        fails("is damaged", () -> SigningKey.parse(pem.replace("PUBLIC", "PRIVATE"), new char[0]));
        fails("OPENSSH PRIVATE KEY", () -> SigningKey.parse(pem.replace("PUBLIC", "OPENSSH PRIVATE"), new char[0]));
    }

    private static KeyException fails(String words, Executable action) {
        KeyException failure = assertThrows(KeyException.class, action);
        assertTrue(failure.getMessage().contains(words), failure.getMessage());
        return failure;
    }
}
