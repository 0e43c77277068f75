package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An Ed25519 or ECDSA P-256 public key. Signatures are verified by the JDK alone. */
public final class TrustedKey {
    // Each key has one encoding, and so one id: these bytes of a SubjectPublicKeyInfo, then the point.
    static final String ED25519 = "302a300506032b6570032100";
    static final String P256 = "3059301306072a8648ce3d020106082a8648ce3d030107034200";
    private static final String LABEL = "PUBLIC KEY";

    private final byte[] der;
    private final boolean ecdsa;
    private final PublicKey key;

    private TrustedKey(byte[] der, String source) {
        String hex = HexFormat.of().formatHex(der);
        this.der = der.clone();
        this.ecdsa = hex.startsWith(P256 + "04") && hex.length() == P256.length() + 130;
        if (!ecdsa && !(hex.startsWith(ED25519) && hex.length() == ED25519.length() + 64)) {
            throw new KeyException(source + " is neither an Ed25519 key nor an uncompressed ECDSA P-256 key", null);
        }
        try {
            this.key = KeyFactory.getInstance(ecdsa ? "EC" : "Ed25519").generatePublic(new X509EncodedKeySpec(der));
        } catch (GeneralSecurityException e) {
            throw new KeyException(source + " cannot be used as a public key: " + e.getMessage(), e);
        }
    }

    /**
     * Reads a PEM file with one {@code PUBLIC KEY} block.
     *
     * @throws KeyException if it holds anything else
     */
    public static TrustedKey read(Path file) {
        return parse(Pem.text(file), file.toString());
    }

    /** Reads the text of such a file. */
    public static TrustedKey parse(String pem) {
        return parse(pem, "the public key");
    }

    /** Returns a key of the JDK or of a provider, for a {@link Signer} of one's own. */
    public static TrustedKey of(PublicKey key) {
        return new TrustedKey(key.getEncoded(), "the public key");
    }

    /** Returns the key with this point, of the kind {@link #ED25519} or {@link #P256}. */
    static TrustedKey of(String kind, byte[] point, String source) {
        return new TrustedKey(HexFormat.of().parseHex(kind + HexFormat.of().formatHex(point)), source);
    }

    private static TrustedKey parse(String text, String source) {
        List<Pem> blocks = Pem.blocks(text, source);
        for (Pem block : blocks) {
            if (!block.label().equals(LABEL)) {
                throw new KeyException(
                        source + " holds " + block.label() + ", not a PUBLIC KEY; use the .pub file, which"
                                + " 'openssl pkey -pubout' also writes",
                        null);
            }
        }
        if (blocks.size() > 1) {
            throw new KeyException(source + " holds " + blocks.size() + " keys; give each in its own file", null);
        }
        return new TrustedKey(blocks.get(0).der(source), source);
    }

    /** Returns {@code sha256:} and the digest of the key's DER form. */
    public String id() {
        return Digest.of(der).toString();
    }

    /** Returns the key as a PEM file holds it. */
    public String pem() {
        return Pem.format(LABEL, der);
    }

    /** Returns a signature in the one spelling that {@link #verifies} accepts. */
    byte[] normalize(byte[] signature) {
        return ecdsa ? EcdsaSignatures.normalize(signature) : signature;
    }

    boolean verifies(byte[] message, byte[] signature) {
        // Some releases of the JDK ignore bytes after an Ed25519 signature.
        if (signature.length == 0
                || !(ecdsa ? Arrays.equals(signature, normalize(signature)) : signature.length == 64)) {
            return false;
        }
        try {
            Signature verifier = Signature.getInstance(ecdsa ? "SHA256withECDSA" : "Ed25519");
            verifier.initVerify(key);
            verifier.update(message);
            return verifier.verify(signature);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TrustedKey that && Arrays.equals(der, that.der);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(der);
    }

    @Override
    public String toString() {
        return (ecdsa ? "ECDSA P-256 key " : "Ed25519 key ") + id();
    }
}
