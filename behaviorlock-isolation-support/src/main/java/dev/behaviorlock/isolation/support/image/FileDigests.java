package dev.behaviorlock.isolation.support.image;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A file's digests in hexadecimal. MD5 is only for comparing with dpkg's records, which have nothing better. */
public record FileDigests(String sha256, String md5) {
    public static FileDigests of(InputStream content) throws IOException {
        MessageDigest sha256 = algorithm("SHA-256");
        MessageDigest md5 = algorithm("MD5");
        content.transferTo(
                new DigestOutputStream(new DigestOutputStream(OutputStream.nullOutputStream(), md5), sha256));
        return new FileDigests(
                HexFormat.of().formatHex(sha256.digest()), HexFormat.of().formatHex(md5.digest()));
    }

    public static FileDigests of(byte[] content) {
        return new FileDigests(
                HexFormat.of().formatHex(algorithm("SHA-256").digest(content)),
                HexFormat.of().formatHex(algorithm("MD5").digest(content)));
    }

    public static MessageDigest algorithm(String name) {
        try {
            return MessageDigest.getInstance(name);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
