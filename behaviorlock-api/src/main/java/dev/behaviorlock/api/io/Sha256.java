package dev.behaviorlock.api.io;

import dev.behaviorlock.api.Digest;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Hashes content that arrives in pieces. */
public final class Sha256 {

    /** Hashes a list of strings so that no two different lists have the same encoding. */
    public static Digest ofFields(List<String> fields) {
        MessageDigest hasher = newHasher();
        for (String field : fields) {
            byte[] bytes = field.getBytes(StandardCharsets.UTF_8);
            hasher.update((bytes.length + ":").getBytes(StandardCharsets.UTF_8));
            hasher.update(bytes);
        }
        return finish(hasher);
    }

    public static MessageDigest newHasher() {
        return hasherOf("SHA-256");
    }

    /** Returns the digest of what a hasher from {@link #newHasher()} was given, and resets it. */
    public static Digest finish(MessageDigest hasher) {
        return new Digest(HexFormat.of().formatHex(hasher.digest()));
    }

    /** Returns a hasher of another algorithm that every Java platform has, such as git's SHA-1. */
    public static MessageDigest hasherOf(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has " + algorithm, e);
        }
    }
}
