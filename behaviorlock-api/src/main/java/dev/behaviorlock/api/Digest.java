package dev.behaviorlock.api;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SHA-256 digest, written as {@code sha256:} and 64 lower-case hexadecimal digits. */
public final class Digest implements Comparable<Digest> {
    private static final String PREFIX = "sha256:";
    private static final int BYTES = 32;
    private static final MessageDigest UNUSED_HASHER = findHasher();

    private final String hex;

    private Digest(String hex) {
        this.hex = hex;
    }

    /** Hashes the content. */
    public static Digest of(byte[] content) {
        return finish(newHasher(), content);
    }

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

    /** Returns a fresh SHA-256 hasher, for content that arrives in pieces. */
    public static MessageDigest newHasher() {
        try {
            // Finding the provider and its constructor costs more than hashing a line.
            return (MessageDigest) UNUSED_HASHER.clone();
        } catch (CloneNotSupportedException e) {
            return findHasher();
        }
    }

    private static MessageDigest findHasher() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    /** Returns the digest of what a hasher from {@link #newHasher()} was given, and resets it. */
    public static Digest finish(MessageDigest hasher) {
        return new Digest(HexFormat.of().formatHex(hasher.digest()));
    }

    private static Digest finish(MessageDigest hasher, byte[] content) {
        hasher.update(content);
        return finish(hasher);
    }

    /** Reads the form that {@link #toString()} writes, or throws {@link IllegalArgumentException}. */
    public static Digest parse(String text) {
        boolean valid = text.startsWith(PREFIX) && text.length() == PREFIX.length() + 2 * BYTES;
        for (int i = PREFIX.length(); valid && i < text.length(); i++) {
            char c = text.charAt(i);
            valid = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f');
        }
        if (!valid) {
            throw new IllegalArgumentException("a digest is 'sha256:' and 64 lower-case hexadecimal digits");
        }
        return new Digest(text.substring(PREFIX.length()));
    }

    /** Returns the 64 digits alone. */
    public String hex() {
        return hex;
    }

    @Override
    public int compareTo(Digest other) {
        return hex.compareTo(other.hex);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Digest that && hex.equals(that.hex);
    }

    @Override
    public int hashCode() {
        return hex.hashCode();
    }

    @Override
    public String toString() {
        return PREFIX + hex;
    }
}
