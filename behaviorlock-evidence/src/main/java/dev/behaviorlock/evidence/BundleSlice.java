package dev.behaviorlock.evidence;

import dev.behaviorlock.api.io.BulkInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Exactly so many bytes of a stream. */
class BundleSlice extends BulkInputStream {
    private final InputStream in;
    private long left;

    BundleSlice(InputStream in, long size) {
        this.in = in;
        this.left = size;
    }

    final boolean isAtEnd() {
        return left == 0;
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
        return read;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
