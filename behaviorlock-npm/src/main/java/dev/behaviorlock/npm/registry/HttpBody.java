package dev.behaviorlock.npm.registry;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;

/** The body of a response, which ends by length, by chunks or with the connection, and must end in time. */
final class HttpBody extends InputStream {
    private final InputStream input;
    private final boolean chunked;
    private final boolean unframed;
    private final long deadlineNanos;
    private long remaining;
    private boolean inChunk;
    private boolean finished;
    private boolean trailers;

    HttpBody(InputStream input, HttpHead head, long deadlineNanos) throws ProtocolException {
        this.input = input;
        this.deadlineNanos = deadlineNanos;
        this.chunked = head.header("transfer-encoding").equalsIgnoreCase("chunked");
        this.unframed = !chunked && head.header("content-length").isEmpty();
        this.remaining = chunked ? 0 : unframed ? Long.MAX_VALUE : number(head.header("content-length"), 10);
    }

    /** Whether all was read, so that the connection can carry another request. */
    boolean isComplete() {
        return chunked ? finished && !trailers : remaining == 0;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (System.nanoTime() - deadlineNanos > 0) {
            throw new SocketTimeoutException("the answer took too long");
        }
        if (remaining == 0 && chunked && !finished) {
            nextChunk();
        }
        if (remaining == 0) {
            return -1;
        }
        int n = input.read(buffer, offset, (int) Math.min(length, remaining));
        if (n < 0 && !unframed) {
            throw new EOFException("the connection was closed early");
        }
        remaining -= Math.max(n, 0);
        return n;
    }

    private void nextChunk() throws IOException {
        if (inChunk) {
            HttpHead.line(input);
        }
        inChunk = true;
        remaining = number(HttpHead.line(input).split(";", -1)[0].strip(), 16);
        if (remaining == 0) {
            // Trailers are left unread, and their connection is not used again.
            finished = true;
            trailers = !HttpHead.line(input).isEmpty();
        }
    }

    private static long number(String text, int radix) throws ProtocolException {
        try {
            long value = Long.parseLong(text, radix);
            if (value >= 0) {
                return value;
            }
        } catch (NumberFormatException e) {
            // It is reported below, like a negative one.
        }
        throw new ProtocolException("the answer has a malformed length");
    }
}
