package dev.behaviorlock.evidence;

import dev.behaviorlock.api.io.Sha256;
import java.io.IOException;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.Ed25519Signer;
import org.bouncycastle.crypto.signers.HMacDSAKCalculator;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.openssl.bc.BcPEMDecryptorProvider;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8DecryptorProviderBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pkcs.PKCSException;
import org.bouncycastle.util.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Reads private keys. This is the only class that touches BouncyCastle, so verifying never loads it; and its provider
 * is created only for an encrypted key, and is never registered.
 */
final class PrivateKeys {
    private static final String PKCS8 = "PRIVATE KEY";
    private static final String SEC1 = "EC PRIVATE KEY";
    private static final String ENCRYPTED = "ENCRYPTED PRIVATE KEY";

    static SigningKey parse(String text, char @Nullable [] password, String source) {
        Pem block = privateBlock(Pem.blocks(text, source), source);
        boolean encrypted = block.label().equals(ENCRYPTED) || !block.cipher().isEmpty();
        if (encrypted && password == null) {
            throw new KeyException(source + " is encrypted; give its password", null, true);
        }
        byte[] der = block.der(source);
        AsymmetricKeyParameter key;
        try {
            byte[] plain = encrypted && password != null ? decrypt(block, der, password) : der;
            key = PrivateKeyFactory.createKey(
                    block.label().equals(SEC1) ? fromSec1(plain) : PrivateKeyInfo.getInstance(plain));
        } catch (IOException | OperatorCreationException | PKCSException | RuntimeException e) {
            // BouncyCastle reports bad ASN.1 with many unchecked exceptions.
            throw encrypted
                    ? new KeyException(
                            "cannot decrypt " + source + ": the password is wrong, or the key is damaged", e, true)
                    : new KeyException(source + " is damaged: it is no valid private key; copy the key again", e);
        }
        if (key instanceof Ed25519PrivateKeyParameters ed25519) {
            byte[] point = ed25519.generatePublicKey().getEncoded();
            return new SigningKey(TrustedKey.of(TrustedKey.ED25519, point, source), message -> sign(ed25519, message));
        }
        ECDomainParameters p256 = new ECDomainParameters(CustomNamedCurves.getByName("secp256r1"));
        if (key instanceof ECPrivateKeyParameters ec && ec.getParameters().equals(p256)) {
            byte[] point = new FixedPointCombMultiplier()
                    .multiply(p256.getG(), ec.getD())
                    .getEncoded(false);
            ECPrivateKeyParameters named = new ECPrivateKeyParameters(ec.getD(), p256);
            return new SigningKey(TrustedKey.of(TrustedKey.P256, point, source), message -> sign(named, message));
        }
        throw unsupported(source);
    }

    private static Pem privateBlock(List<Pem> blocks, String source) {
        List<Pem> keys =
                blocks.stream().filter(block -> block.label().endsWith(PKCS8)).toList();
        if (keys.isEmpty()) {
            throw new KeyException(
                    source + " holds " + blocks.get(0).label() + ", not a PRIVATE KEY; signing needs the .key file",
                    null);
        }
        if (keys.size() > 1) {
            throw new KeyException(source + " holds " + keys.size() + " private keys; keep one", null);
        }
        if (!List.of(PKCS8, SEC1, ENCRYPTED).contains(keys.get(0).label())) {
            throw unsupported(source + " holds " + keys.get(0).label() + ", which");
        }
        return keys.get(0);
    }

    private static byte[] decrypt(Pem block, byte[] der, char[] password)
            throws IOException, OperatorCreationException, PKCSException {
        if (block.label().equals(ENCRYPTED)) {
            return new PKCS8EncryptedPrivateKeyInfo(der)
                    .decryptPrivateKeyInfo(new JceOpenSSLPKCS8DecryptorProviderBuilder()
                            .setProvider(new BouncyCastleProvider())
                            .build(password))
                    .getEncoded();
        }
        int comma = block.cipher().indexOf(',');
        // OpenSSL takes the password's UTF-8, and this decryptor takes one byte from each character.
        char[] bytes = Strings.asCharArray(Strings.toUTF8ByteArray(password));
        return new BcPEMDecryptorProvider(bytes)
                .get(block.cipher().substring(0, comma))
                .decrypt(der, HexFormat.of().parseHex(block.cipher().substring(comma + 1)));
    }

    private static PrivateKeyInfo fromSec1(byte[] der) throws IOException {
        ECPrivateKey key = ECPrivateKey.getInstance(der);
        return new PrivateKeyInfo(
                new AlgorithmIdentifier(X9ObjectIdentifiers.id_ecPublicKey, key.getParametersObject()), key);
    }

    private static KeyException unsupported(String what) {
        return new KeyException(
                what + " is not an Ed25519 or ECDSA P-256 key as OpenSSL writes them; generate one of those", null);
    }

    private static byte[] sign(Ed25519PrivateKeyParameters key, byte[] message) {
        Ed25519Signer signer = new Ed25519Signer();
        signer.init(true, key);
        signer.update(message, 0, message.length);
        return signer.generateSignature();
    }

    /** The JDK's ECDSA is randomized. With the nonces of RFC 6979, equal content gives an equal bundle. */
    private static byte[] sign(ECPrivateKeyParameters key, byte[] message) {
        ECDSASigner signer = new ECDSASigner(new HMacDSAKCalculator(new SHA256Digest()));
        signer.init(true, key);
        BigInteger[] signature = signer.generateSignature(Sha256.newHasher().digest(message));
        return EcdsaSignatures.encode(signature[0], signature[1]);
    }
}
