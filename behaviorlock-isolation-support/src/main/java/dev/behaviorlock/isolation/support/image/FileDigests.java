package dev.behaviorlock.isolation.support.image;

import dev.behaviorlock.api.io.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.io.function.IOConsumer;

/** A file's digests in hexadecimal. MD5 is only for comparing with dpkg's records, which have nothing better. */
public record FileDigests(String sha256, String md5) {
    public static FileDigests of(InputStream content) throws IOException {
        MessageDigest md5 = Sha256.hasherOf("MD5");
        String sha256 = sha256(out -> content.transferTo(new DigestOutputStream(out, md5)));
        return new FileDigests(sha256, HexFormat.of().formatHex(md5.digest()));
    }

    /** Returns the SHA-256 of what a function writes. */
    public static String sha256(IOConsumer<OutputStream> content) throws IOException {
        MessageDigest digest = Sha256.newHasher();
        content.accept(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return HexFormat.of().formatHex(digest.digest());
    }
}
