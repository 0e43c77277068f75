package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.io.BulkInputStream;
import dev.behaviorlock.api.io.Sha256;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Exactly so many bytes of a stream. If they must have a digest and do not, it fails in place of handing over the last. */
final class BundleSlice extends BulkInputStream {
    private final InputStream in;
    private final @Nullable Digest signed;
    private final MessageDigest hasher = Sha256.newHasher();
    private long left;

    BundleSlice(InputStream in, long size, @Nullable Digest signed) {
        this.signed = signed;
        this.in = in;
        this.left = size;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (left == 0) {
            return length == 0 ? 0 : -1;
        }
        int read = in.read(bytes, offset, (int) Math.min(length, left));
        if (read < 0) {
            throw new EOFException("the bundle ends too early");
        }
        left -= read;
        if (signed != null) {
            hasher.update(bytes, offset, read);
            if (left == 0 && !Sha256.finish(hasher).equals(signed)) {
                throw new IOException("the bundle changed after it was verified");
            }
        }
        return read;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
