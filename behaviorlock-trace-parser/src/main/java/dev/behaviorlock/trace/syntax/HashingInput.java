package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.io.BulkInputStream;
import dev.behaviorlock.api.io.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** Digests the very bytes that are read. Past a short start a second thread does the hashing. */
public final class HashingInput extends BulkInputStream {
    private static final int INLINE_BYTES = 128 << 10;
    private static final int CHUNK_BYTES = 256 << 10;
    private static final int CHUNKS = 8;

    private final InputStream source;
    private final MessageDigest hasher = Sha256.newHasher();
    private final BlockingQueue<ByteBuffer> filled = new ArrayBlockingQueue<>(CHUNKS + 1);
    private final BlockingQueue<ByteBuffer> free = new ArrayBlockingQueue<>(CHUNKS);
    private @Nullable Thread worker;
    private long chunks;
    private long size;

    public HashingInput(InputStream source) {
        this.source = source;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = source.read(into, offset, Math.min(length, CHUNK_BYTES));
        if (count <= 0) {
            return count;
        }
        size += count;
        if (size <= INLINE_BYTES) {
            hasher.update(into, offset, count);
            return count;
        }
        if (worker == null) {
            worker = new Thread(this::hashChunks, "behaviorlock-trace-digest");
            worker.setDaemon(true);
            worker.start();
        }
        try {
            // All chunks are made whether or not the worker falls behind, so that memory use does not depend on
            // scheduling.
            ByteBuffer chunk = chunks++ < CHUNKS ? ByteBuffer.allocate(CHUNK_BYTES) : free.take();
            filled.add(chunk.clear().put(into, offset, count).flip());
        } catch (InterruptedException e) {
            throw interrupted();
        }
        return count;
    }

    private void hashChunks() {
        try {
            for (ByteBuffer chunk = filled.take(); chunk.hasRemaining(); chunk = filled.take()) {
                hasher.update(chunk);
                free.add(chunk);
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** Reads what is left and returns the digest of everything. */
    public Digest finish() throws IOException {
        byte[] rest = new byte[8192];
        while (read(rest, 0, rest.length) >= 0) {
            Limit.TRACE_BYTES.check(size);
        }
        if (worker != null) {
            filled.add(ByteBuffer.allocate(0));
            try {
                worker.join();
            } catch (InterruptedException e) {
                throw interrupted();
            }
        }
        return Sha256.finish(hasher);
    }

    public long size() {
        return size;
    }

    @Override
    public void close() throws IOException {
        if (worker != null) {
            worker.interrupt();
        }
        source.close();
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException();
    }
}
