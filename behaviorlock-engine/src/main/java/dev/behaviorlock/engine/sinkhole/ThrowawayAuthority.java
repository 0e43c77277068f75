package dev.behaviorlock.engine.sinkhole;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.Date;
import java.util.concurrent.ThreadLocalRandom;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.jspecify.annotations.Nullable;

/** A certificate authority that only sandboxes trust. Its key never leaves this object. */
final class ThrowawayAuthority {
    private static final X500Name ISSUER = new X500Name("CN=BehaviorLock throwaway authority");
    private static final Duration VALIDITY = Duration.ofDays(2);
    private static final Duration SHARED_FOR = Duration.ofMinutes(10);

    private static @Nullable ThrowawayAuthority current;

    private final KeyPair authorityKey;
    private final KeyPair serverKey;
    private final byte[] pem;
    private final ByteArrayOutputStream javaTrustStore = new ByteArrayOutputStream();
    private final Instant made = Instant.now();

    /** Returns the one that this process's runs share for a while, since making keys and signing is slow in Java. */
    static synchronized ThrowawayAuthority current() {
        if (current == null
                || Duration.between(current.made, Instant.now()).abs().compareTo(SHARED_FOR) > 0) {
            current = new ThrowawayAuthority();
        }
        return current;
    }

    private ThrowawayAuthority() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            authorityKey = generator.generateKeyPair();
            serverKey = generator.generateKeyPair();
            X509Certificate certificate = sign(builder(ISSUER, authorityKey)
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)));
            String base64 = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(certificate.getEncoded());
            pem = ("-----BEGIN CERTIFICATE-----\n" + base64 + "\n-----END CERTIFICATE-----\n")
                    .getBytes(StandardCharsets.US_ASCII);
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setCertificateEntry("sinkhole", certificate);
            store.store(javaTrustStore, "changeit".toCharArray());
        } catch (GeneralSecurityException | IOException e) {
            throw new BehaviorLockException(
                    FailureReason.INTERNAL, "cannot make the sinkhole's certificate authority: " + e.getMessage(), e);
        }
    }

    /** Returns the certificate that the sandbox is told to trust, in PEM. */
    byte[] pem() {
        return pem;
    }

    /** Returns the same as a JKS file, from which a JVM reads certificates without being told a password. */
    byte[] javaTrustStore() {
        return javaTrustStore.toByteArray();
    }

    PrivateKey serverKey() {
        return serverKey.getPrivate();
    }

    /** Issues a server certificate for names and addresses. */
    X509Certificate issue(Collection<String> hosts) throws GeneralSecurityException, IOException {
        GeneralName[] names = hosts.stream()
                .map(host ->
                        new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new);
        return sign(builder(new X500Name("CN=sinkhole"), serverKey)
                .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
                .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth)));
    }

    private X509v3CertificateBuilder builder(X500Name subject, KeyPair key)
            throws GeneralSecurityException, IOException {
        Instant now = Instant.now();
        JcaX509ExtensionUtils ids = new JcaX509ExtensionUtils();
        return new JcaX509v3CertificateBuilder(
                        ISSUER,
                        // A counter would tell one sandbox what others have done.
                        BigInteger.valueOf(ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE)),
                        Date.from(now.minus(VALIDITY)),
                        Date.from(now.plus(VALIDITY)),
                        subject,
                        key.getPublic())
                .addExtension(Extension.subjectKeyIdentifier, false, ids.createSubjectKeyIdentifier(key.getPublic()))
                .addExtension(
                        Extension.authorityKeyIdentifier,
                        false,
                        ids.createAuthorityKeyIdentifier(authorityKey.getPublic()));
    }

    private X509Certificate sign(X509v3CertificateBuilder builder) throws GeneralSecurityException {
        try {
            // The JDK signs, because BouncyCastle's own provider takes over a second to load.
            return new JcaX509CertificateConverter()
                    .getCertificate(builder.build(
                            new JcaContentSignerBuilder("SHA256withECDSA").build(authorityKey.getPrivate())));
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }
}
