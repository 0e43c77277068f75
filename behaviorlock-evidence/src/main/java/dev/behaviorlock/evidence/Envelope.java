package dev.behaviorlock.evidence;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A DSSE envelope around an in-toto statement, with one signature. It has no {@code keyid}: that field is not signed,
 * and Sigstore's verifier passes over a signature whose id is not in its own notation. The statement names the key.
 */
final class Envelope {
    static final long MAX_BYTES = 16L << 20;
    private static final String PAYLOAD_TYPE = "application/vnd.in-toto+json";
    /** In the canonical order the predicate's signer comes last, after any claim of that name. */
    private static final Pattern SIGNER = Pattern.compile("\"signer\":\"(sha256:[0-9a-f]{64})\"");

    /** The file. The payload and the signature are in Base64. */
    private record Dsse(String payload, String payloadType, List<DsseSignature> signatures) {}

    private record DsseSignature(String sig) {}

    /** A statement whose signature was verified. */
    record Opened(JsonValue statement, TrustedKey signer) {}

    static byte[] seal(byte[] statement, Signer signer) {
        TrustedKey key = signer.publicKey();
        byte[] signature;
        try {
            signature = key.normalize(signer.sign(signedBytes(statement)));
        } catch (GeneralSecurityException e) {
            throw new KeyException("cannot sign with the " + key + ": " + e.getMessage(), e);
        }
        if (!key.verifies(signedBytes(statement), signature)) {
            throw new KeyException("the signer's signature does not verify with its own " + key, null);
        }
        return bytes(statement, signature);
    }

    /** The statement is parsed only after its signature is known to be good. */
    static Opened open(byte[] envelope, List<TrustedKey> trusted, String bundle) {
        JsonValue json = Json.read(envelope, BundleArchive.ENVELOPE + " in " + bundle);
        if (json.get("signatures").items().size() != 1) {
            throw json.get("signatures").error("must hold exactly one signature");
        }
        JsonValue entry = json.get("signatures").items().get(0);
        byte[] statement = json.get("payload").as(Base64.getDecoder()::decode);
        byte[] signature = entry.get("sig").as(Base64.getDecoder()::decode);
        // The signature does not cover the envelope's own bytes, so they may have only one form.
        if (!Arrays.equals(envelope, bytes(statement, signature))) {
            throw json.error("is not the envelope that sign writes; get the bundle again as it was signed");
        }
        // The named key only chooses among the trusted ones, so it can be taken from bytes not yet verified.
        Matcher named = SIGNER.matcher(new String(statement, StandardCharsets.ISO_8859_1));
        String keyId = "(none)";
        while (named.find()) {
            keyId = named.group(1);
        }
        for (TrustedKey key : trusted) {
            if (!key.id().equals(keyId)) {
                continue;
            }
            if (!key.verifies(signedBytes(statement), signature)) {
                throw new VerificationException(
                        Reason.BAD_SIGNATURE,
                        "the signature of " + bundle + " does not verify with the " + key
                                + ": the bundle was changed after" + " it was signed");
            }
            return new Opened(Json.read(statement, "the statement of " + bundle), key);
        }
        throw new VerificationException(
                Reason.UNTRUSTED_KEY,
                bundle + " is not signed by a trusted key: it names the key " + keyId
                        + ", and the trusted are "
                        + trusted.stream().map(TrustedKey::id).toList()
                        + "; get the signer's public key from its owner");
    }

    private static byte[] bytes(byte[] statement, byte[] signature) {
        Base64.Encoder base64 = Base64.getEncoder();
        DsseSignature entry = new DsseSignature(base64.encodeToString(signature));
        return Json.canonical(new Dsse(base64.encodeToString(statement), PAYLOAD_TYPE, List.of(entry)));
    }

    /** Returns what DSSE calls the pre-authentication encoding. */
    private static byte[] signedBytes(byte[] statement) {
        String head = "DSSEv1 " + PAYLOAD_TYPE.length() + " " + PAYLOAD_TYPE + " " + statement.length + " ";
        return (head + new String(statement, StandardCharsets.ISO_8859_1)).getBytes(StandardCharsets.ISO_8859_1);
    }
}
