package dev.behaviorlock.evidence;

import dev.behaviorlock.evidence.VerificationException.Reason;
import dev.behaviorlock.evidence.json.Json;
import dev.behaviorlock.evidence.json.JsonValue;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** A DSSE envelope around an in-toto statement, with one signature. */
final class Envelope {
    static final long MAX_BYTES = 16L << 20;
    private static final String PAYLOAD_TYPE = "application/vnd.in-toto+json";

    /** A statement whose signature was verified. */
    record Opened(JsonValue statement, TrustedKey signer) {}

    private Envelope() {}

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
        return bytes(statement, key.id(), signature);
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
        String keyId = entry.get("keyid").asString();
        // The signature does not cover the envelope's own bytes, so they may have only one form.
        if (!Arrays.equals(envelope, bytes(statement, keyId, signature))) {
            throw json.error("is not the envelope that sign writes; get the bundle again as it was signed");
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
                bundle + " is not signed by a trusted key: it names the key " + entry.get("keyid")
                        + ", and the trusted are "
                        + trusted.stream().map(TrustedKey::id).toList()
                        + "; get the signer's public key from its owner");
    }

    private static byte[] bytes(byte[] statement, String keyId, byte[] signature) {
        Base64.Encoder base64 = Base64.getEncoder();
        Object entry = Json.object("keyid", keyId, "sig", base64.encodeToString(signature));
        return Json.canonical(Json.object(
                "payload",
                base64.encodeToString(statement),
                "payloadType",
                PAYLOAD_TYPE,
                "signatures",
                List.of(entry)));
    }

    /** Returns what DSSE calls the pre-authentication encoding. */
    private static byte[] signedBytes(byte[] statement) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(("DSSEv1 " + PAYLOAD_TYPE.length() + " " + PAYLOAD_TYPE + " " + statement.length + " ")
                .getBytes(StandardCharsets.US_ASCII));
        out.writeBytes(statement);
        return out.toByteArray();
    }
}
