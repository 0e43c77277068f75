package dev.behaviorlock.evidence;

import dev.behaviorlock.common.files.AtomicFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.NamedParameterSpec;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An Ed25519 or ECDSA P-256 private key from a PEM file: PKCS#8 or OpenSSL's traditional form, encrypted or not. Its
 * signatures are deterministic. Reading throws {@link KeyException} for any other key.
 */
public final class SigningKey implements Signer {
    private final TrustedKey publicKey;
    private final UnaryOperator<byte[]> signing;

    SigningKey(TrustedKey publicKey, UnaryOperator<byte[]> signing) {
        this.publicKey = publicKey;
        this.signing = signing;
    }

    /** Reads a key that is not encrypted. */
    public static SigningKey read(Path file) {
        return PrivateKeys.parse(Pem.text(file), null, file.toString());
    }

    /** Reads a key, using the password if it is encrypted. The password is not kept. */
    public static SigningKey read(Path file, char[] password) {
        return PrivateKeys.parse(Pem.text(file), password, file.toString());
    }

    /** Reads the text of a key's file, using the password if it is encrypted. */
    public static SigningKey parse(String pem, char[] password) {
        return PrivateKeys.parse(pem, password, "the private key");
    }

    /**
     * Writes a new Ed25519 key, unencrypted and with mode 0600, and its public key.
     *
     * @throws KeyException if either file exists: a key is never replaced
     */
    public static TrustedKey generateEd25519(Path privateFile, Path publicFile) {
        return generate("Ed25519", NamedParameterSpec.ED25519, privateFile, publicFile);
    }

    /** Does the same with an ECDSA P-256 key. */
    public static TrustedKey generateEcdsaP256(Path privateFile, Path publicFile) {
        return generate("EC", new ECGenParameterSpec("secp256r1"), privateFile, publicFile);
    }

    private static TrustedKey generate(
            String algorithm, AlgorithmParameterSpec curve, Path privateFile, Path publicFile) {
        for (Path file : List.of(privateFile, publicFile)) {
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                throw new KeyException(file + " exists, and a key is never replaced; choose another name", null);
            }
            AtomicFile.requireReplaceable(file);
        }
        Path privatePlace = privateFile.toAbsolutePath().normalize();
        if (privatePlace.equals(publicFile.toAbsolutePath().normalize())) {
            throw new KeyException(privateFile + " cannot hold both the private and the public key", null);
        }
        KeyPair pair;
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(curve);
            pair = generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new KeyException("this Java runtime cannot make a key: " + e.getMessage(), e);
        }
        TrustedKey publicKey = TrustedKey.of(pair.getPublic());
        try (AtomicFile file = AtomicFile.begin(privateFile)) {
            String pem = Pem.format("PRIVATE KEY", pair.getPrivate().getEncoded());
            file.fill(out -> out.write(pem.getBytes(StandardCharsets.US_ASCII)));
            file.commitNew();
        }
        AtomicFile.writeShared(publicFile, publicKey.pem().getBytes(StandardCharsets.US_ASCII));
        return publicKey;
    }

    @Override
    public TrustedKey publicKey() {
        return publicKey;
    }

    @Override
    public byte[] sign(byte[] message) throws GeneralSecurityException {
        return signing.apply(message);
    }

    @Override
    public String toString() {
        return "private half of the " + publicKey();
    }
}
