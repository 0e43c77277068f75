package dev.behaviorlock.isolation.support.agent;

import dev.behaviorlock.api.io.BulkInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** Carries one stream from the thread that takes the frames apart to the one that reads it. It holds little. */
final class Feed extends BulkInputStream {
    private static final int MOST_CHUNKS = 64;

    private final Deque<ByteBuffer> chunks = new ArrayDeque<>();
    private boolean ended;

    /** Adds bytes, waiting while the reader is behind. None end the stream. */
    synchronized void add(byte[] bytes) throws IOException {
        while (chunks.size() >= MOST_CHUNKS && !ended) {
            await();
        }
        if (!ended) {
            ended = bytes.length == 0;
            if (!ended) {
                chunks.add(ByteBuffer.wrap(bytes));
            }
            notifyAll();
        }
    }

    @Override
    public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
        while (chunks.isEmpty() && !ended) {
            await();
        }
        if (chunks.isEmpty()) {
            return -1;
        }
        int done = 0;
        while (done < length && !chunks.isEmpty()) {
            ByteBuffer chunk = chunks.element();
            int count = Math.min(length - done, chunk.remaining());
            chunk.get(bytes, offset + done, count);
            done += count;
            if (!chunk.hasRemaining()) {
                chunks.remove();
            }
        }
        notifyAll();
        return done;
    }

    @SuppressWarnings("WaitNotInLoop") // Both callers loop.
    private synchronized void await() throws IOException {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    /** Ends the stream after what it holds. */
    @Override
    public synchronized void close() {
        ended = true;
        notifyAll();
    }
}
