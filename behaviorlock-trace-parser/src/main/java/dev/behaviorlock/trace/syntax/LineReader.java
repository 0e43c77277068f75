package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPInputStream;

/** Splits a plain or gzipped stream into lines, each a range of one reused buffer. */
public final class LineReader {
    private static final int FIRST_BUFFER = 32 << 10;
    private static final int STEADY_BUFFER = 256 << 10;
    private static final long ONES = 0x0101010101010101L;

    byte[] buffer;
    int start;

    /** The end of the line without its line feed. A carriage return is part of it, as it is of its digest. */
    int end;

    private InputStream input;
    private ByteBuffer words;
    private int next;
    private int filled;
    private boolean exhausted;
    private long number;
    private long total;

    public LineReader(InputStream stored) {
        this(stored, new byte[FIRST_BUFFER]);
    }

    private LineReader(InputStream input, byte[] buffer) {
        this.input = input;
        this.buffer = buffer;
        this.words = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static InputStream decompressed(InputStream stored) throws IOException {
        PushbackInputStream input = new PushbackInputStream(stored, 2) {
            // GZIPInputStream looks for a further member only when bytes are said to be available.
            @Override
            public int available() {
                return 1;
            }
        };
        byte[] magic = input.readNBytes(2);
        input.unread(magic);
        boolean gzip = magic.length == 2 && magic[0] == 0x1f && magic[1] == (byte) 0x8b;
        return gzip ? new GZIPInputStream(input, STEADY_BUFFER) : input;
    }

    /** Opens a stream, of a type that its user may need. */
    public interface Source<S extends InputStream> {
        S open() throws IOException;
    }

    /** What is done with a stream. It may leave the lines unread. */
    public interface Use<S> {
        void accept(S stream, LineReader lines) throws IOException;
    }

    /** Reads a stream and closes it. A failure names the input by its label, and a passed limit names the line too. */
    public static <S extends InputStream> void read(String label, Source<S> source, Use<S> use) {
        LineReader lines = null;
        try (S stream = source.open()) {
            lines = new LineReader(stream);
            use.accept(stream, lines);
        } catch (IOException e) {
            throw unreadable(label, e);
        } catch (Limit.Exceeded e) {
            throw e.at(label, lines == null ? 1 : Math.max(1, lines.number));
        }
    }

    public boolean next() throws IOException {
        number++;
        int feed = lineFeed(next);
        while (feed == filled && !exhausted) {
            int scanned = filled - next;
            Limit.LINE_BYTES.check(scanned);
            if (filled == buffer.length) {
                boolean grow = scanned > buffer.length / 2 || buffer.length < STEADY_BUFFER;
                moveTo(grow ? new byte[(int) Math.min(2L * buffer.length, Limit.LINE_BYTES.maximum() + 2)] : buffer);
            }
            fill();
            feed = lineFeed(next + scanned);
        }
        if (next >= filled) {
            number--;
            return false;
        }
        start = next;
        end = feed;
        next = Math.min(feed + 1, filled);
        return true;
    }

    private int lineFeed(int from) {
        int at = from;
        for (; at + Long.BYTES <= filled; at += Long.BYTES) {
            long word = words.getLong(at) ^ (ONES * '\n');
            long zeros = (word - ONES) & ~word & (ONES << 7);
            if (zeros != 0) {
                return at + (Long.numberOfTrailingZeros(zeros) >> 3);
            }
        }
        while (at < filled && buffer[at] != '\n') {
            at++;
        }
        return at;
    }

    private void moveTo(byte[] target) {
        System.arraycopy(buffer, next, target, 0, filled - next);
        filled -= next;
        next = 0;
        if (target != buffer) {
            buffer = target;
            words = ByteBuffer.wrap(target).order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    private void fill() throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
        }
        input = total == 0 ? decompressed(input) : input;
        int count = input.read(buffer, filled, buffer.length - filled);
        exhausted = count < 0;
        filled += Math.max(0, count);
        total += Math.max(0, count);
        Limit.TRACE_BYTES.check(total);
    }

    /** Returns a reader of the next bytes without consuming them. The array of the current line is left as it is. */
    LineReader ahead(int bytes) throws IOException {
        if (buffer.length - next < bytes && !exhausted) {
            moveTo(new byte[Math.max(2 * bytes, buffer.length)]);
        }
        while (filled - next < bytes && !exhausted) {
            fill();
        }
        LineReader view = new LineReader(InputStream.nullInputStream(), buffer);
        view.next = next;
        view.filled = Math.min(filled, next + bytes);
        view.exhausted = true;
        return view;
    }

    public long number() {
        return number;
    }

    /** Returns whether the current line has its line feed. */
    public boolean terminated() {
        return end < next;
    }

    public String text() {
        return new String(buffer, start, end - start, StandardCharsets.ISO_8859_1);
    }

    public CitedLine site(String artifact) {
        return CitedLine.of(artifact, number, buffer, start, end);
    }

    /** Turns a failure to read into the error that a user sees. */
    public static BehaviorLockException unreadable(String input, IOException cause) {
        if (Thread.currentThread().isInterrupted()) {
            return new CancelledException("Reading " + input + " was interrupted.", cause);
        }
        String reason = cause instanceof java.nio.file.NoSuchFileException
                ? "there is no such file"
                : cause instanceof java.nio.file.AccessDeniedException
                        ? "permission denied"
                        : cause instanceof java.io.EOFException
                                ? "its compressed data is cut short"
                                : cause.getMessage();
        return new BehaviorLockException(
                "Cannot read " + input + ": " + reason + ". Give a whole, readable file.", cause);
    }
}
