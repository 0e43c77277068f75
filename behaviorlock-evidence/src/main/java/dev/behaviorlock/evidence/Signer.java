package dev.behaviorlock.evidence;

import java.security.GeneralSecurityException;

/** Signs bundles. {@link SigningKey} does it with a key file; implement this to use a token or a key service. */
public interface Signer {
    /** Returns the key that verifies this signer's signatures. */
    TrustedKey publicKey();

    /**
     * Signs a message: with pure Ed25519, or with ECDSA over its SHA-256 in DER, as the JDK's {@code Ed25519} and
     * {@code SHA256withECDSA} do. The result is verified before it is used.
     */
    byte[] sign(byte[] message) throws GeneralSecurityException;
}
