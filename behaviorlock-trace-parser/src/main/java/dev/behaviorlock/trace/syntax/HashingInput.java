package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.io.BulkInputStream;
import dev.behaviorlock.api.io.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Digests the very bytes that are read. Past a short start a second thread does the hashing. */
public final class HashingInput extends BulkInputStream {
    private static final int INLINE_BYTES = 128 << 10;
    private static final int CHUNK_BYTES = 256 << 10;
    private static final int CHUNKS = 8;

    private final InputStream source;
    private final MessageDigest hasher = Sha256.newHasher();
    private final ExecutorService worker = Executors.newSingleThreadExecutor(HashingInput::daemon);

    /** The chunks that the worker was given, oldest first. Each is used again once it is hashed. */
    private final Deque<Future<ByteBuffer>> chunks = new ArrayDeque<>();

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
        // All chunks are made even if the worker keeps up, so that memory use does not depend on scheduling.
        ByteBuffer chunk = chunks.size() < CHUNKS ? ByteBuffer.allocate(CHUNK_BYTES) : awaitOldest();
        chunk.clear().put(into, offset, count).flip();
        chunks.add(worker.submit(() -> hasher.update(chunk), chunk));
        return count;
    }

    private ByteBuffer awaitOldest() throws IOException {
        try {
            return chunks.remove().get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            throw new IOException(e);
        }
    }

    /** Reads what is left and returns the digest of everything. */
    public Digest finish() throws IOException {
        byte[] rest = new byte[8192];
        while (read(rest, 0, rest.length) >= 0) {
            Limit.TRACE_BYTES.check(size);
        }
        while (!chunks.isEmpty()) {
            awaitOldest();
        }
        return Sha256.finish(hasher);
    }

    public long size() {
        return size;
    }

    @Override
    public void close() throws IOException {
        worker.shutdownNow();
        source.close();
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "behaviorlock-trace-digest");
        thread.setDaemon(true);
        return thread;
    }
}
