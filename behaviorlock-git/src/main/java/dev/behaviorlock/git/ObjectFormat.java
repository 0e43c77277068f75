package dev.behaviorlock.git;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.behaviorlock.api.io.Sha256;
import java.security.MessageDigest;
import java.util.HexFormat;

/** The hash function that names a repository's objects. */
public enum ObjectFormat {
    /** Ids of 40 digits. */
    SHA1("SHA-1", 20),
    /** Ids of 64 digits. */
    SHA256("SHA-256", 32);

    private final String algorithm;
    private final int bytes;

    ObjectFormat(String algorithm, int bytes) {
        this.algorithm = algorithm;
        this.bytes = bytes;
    }

    int bytes() {
        return bytes;
    }

    boolean isId(String text) {
        return text.length() == 2 * bytes && text.chars().allMatch(HexFormat::isHexDigit);
    }

    /** Returns the id of the object with this type ({@code blob}, {@code tree}, ...) and content. */
    public String id(String type, byte[] content) {
        MessageDigest hasher = Sha256.hasherOf(algorithm);
        hasher.update((type + " " + content.length + "\0").getBytes(US_ASCII));
        return HexFormat.of().formatHex(hasher.digest(content));
    }
}
