package dev.behaviorlock.npm.tarball;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Lists the regular files of a tar archive as npm's reader does. It is not a general reader on purpose: wherever two
 * readers disagree about an odd header, a package could show one script to us and another to npm. What npm's versions
 * do not agree on among themselves is refused.
 */
final class TarReader implements Closeable {
    private static final int BLOCK = 512;
    private static final int BUFFER = 64 * 1024;
    private static final int MAX_EXTENSION = 1024 * 1024;

    /** A regular file, by the path that the archive gives. */
    record Entry(String path, long size, boolean executable) {}

    private final InputStream input;
    private final TarballLimits limits;
    private final byte[] header = new byte[BLOCK];
    private final byte[] buffer = new byte[BUFFER];
    private long unread;
    private long padding;
    private long bytes;
    private int headers;
    private boolean sawEntry;
    private @Nullable String longPath;
    private long longSize = -1;

    TarReader(Path file, TarballLimits limits) throws IOException {
        this.limits = limits;
        InputStream raw = new BufferedInputStream(Files.newInputStream(file), BUFFER);
        try {
            raw.mark(2);
            boolean gzip = raw.read() == 0x1f && raw.read() == 0x8b;
            raw.reset();
            this.input = gzip ? new BufferedInputStream(new GZIPInputStream(raw, BUFFER), BUFFER) : raw;
        } catch (IOException e) {
            raw.close();
            throw e instanceof ZipException || e instanceof EOFException ? damaged() : e;
        }
    }

    /** Moves to the next regular file, or returns null at the end. */
    @Nullable
    Entry next() throws IOException {
        int emptyBlocks = 0;
        while (emptyBlocks < 2) {
            copyTo(OutputStream.nullOutputStream());
            if (read(header, BLOCK) < BLOCK) {
                break;
            }
            long sum = checksum();
            long stated = number(148, 12);
            emptyBlocks = stated < 0 && sum == 8 * ' ' ? emptyBlocks + 1 : 0;
            if (++headers > limits.entries()) {
                throw new TarballException("has more than " + limits.entries() + " entries");
            }
            Entry entry = sum == stated ? entry() : null;
            if (entry != null) {
                return entry;
            }
        }
        if (!sawEntry) {
            throw new TarballException("is not a tar archive, gzipped or plain");
        }
        return null;
    }

    /** Copies what is left of the current file. */
    void copyTo(OutputStream output) throws IOException {
        while (unread > 0) {
            int wanted = (int) Math.min(unread, buffer.length);
            if (read(buffer, wanted) < wanted) {
                throw damaged();
            }
            output.write(buffer, 0, wanted);
            unread -= wanted;
        }
        read(buffer, (int) padding);
        padding = 0;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }

    private @Nullable Entry entry() throws IOException {
        char type = header[156] == 0 ? '0' : (char) (header[156] & 0xff);
        boolean extension = "xXgLNK".indexOf(type) >= 0;
        String path = extension || longPath == null ? path() : longPath;
        boolean link = type == '1' || type == '2';
        boolean hasTarget = !text(157, 100).isEmpty();
        if (path.isEmpty() || (link != hasTarget && type != 'x' && type != 'g')) {
            return null;
        }
        // npm's versions differ on whether an extension also applies to a header that is not a file's.
        if (extension ? longSize >= 0 : "01234567D".indexOf(type) < 0 && (longPath != null || longSize >= 0)) {
            throw ambiguous();
        }
        boolean directory = type == '5' || (type == '0' && (longPath == null ? text(0, 100) : path).endsWith("/"));
        long size = directory ? 0 : longSize >= 0 ? longSize : Math.max(0, number(124, 12));
        if (size > limits.unpackedBytes() - bytes) {
            throw new TarballException("unpacks to more than " + (limits.unpackedBytes() >> 20) + " MiB");
        }
        bytes += size;
        unread = size;
        padding = -size & (BLOCK - 1);
        sawEntry = true;
        if (extension) {
            readExtension(type, size);
            return null;
        }
        longPath = null;
        longSize = -1;
        boolean file = !directory && (type == '0' || type == '7');
        return file ? new Entry(path, size, (Math.max(0, number(100, 8)) & 0111) != 0) : null;
    }

    private void readExtension(char type, long size) throws IOException {
        if (size > MAX_EXTENSION) {
            throw ambiguous();
        }
        byte[] content = new byte[(int) size];
        if (read(content, content.length) < size) {
            throw damaged();
        }
        unread = 0;
        String text = new String(content, StandardCharsets.UTF_8);
        if (type == 'L' || type == 'N') {
            longPath = size == 0 ? longPath : untilNul(text);
        } else if (type != 'K') {
            for (String line : text.split("\n", -1)) {
                readPaxLine(line, type == 'g');
            }
        }
    }

    private void readPaxLine(String line, boolean global) throws TarballException {
        String length = Integer.toString(line.getBytes(StandardCharsets.UTF_8).length + 1);
        int equals = line.indexOf('=');
        String key = line.substring(0, equals < 0 ? line.length() : equals);
        if (!key.endsWith("path") && !key.endsWith("size") && !key.endsWith("type")) {
            return;
        }
        if (!line.startsWith(length + " ") || equals < 0) {
            throw ambiguous();
        }
        key = key.substring(length.length() + 1);
        String value = untilNul(line.substring(equals + 1));
        if (key.equals("type") || (global && (key.equals("size") || key.equals("path")))) {
            throw ambiguous();
        } else if (key.equals("path")) {
            longPath = value;
        } else if (key.equals("size")) {
            try {
                longSize = Long.parseLong(value);
            } catch (NumberFormatException e) {
                throw ambiguous();
            }
        }
    }

    private String path() throws TarballException {
        String name = text(0, 100);
        if (!new String(header, 257, 8, StandardCharsets.ISO_8859_1).equals("ustar\0" + "00")) {
            return name;
        }
        String prefix = text(345, header[475] != 0 ? 155 : 130);
        return prefix.isEmpty() && header[475] == 0 ? name : prefix + "/" + name;
    }

    private String text(int offset, int length) throws TarballException {
        return untilNul(new String(header, offset, length, StandardCharsets.UTF_8));
    }

    /** npm cuts from a NUL to the end of the line only, and so keeps whatever follows a line break. */
    private static String untilNul(String text) throws TarballException {
        int end = text.indexOf('\0');
        for (int i = end + 1; end >= 0 && i < text.length(); i++) {
            if ("\n\r\u2028\u2029".indexOf(text.charAt(i)) >= 0) {
                throw ambiguous();
            }
        }
        return end < 0 ? text : text.substring(0, end);
    }

    /** Returns the leading octal digits of a field as JavaScript's parseInt reads them, or -1 for none. */
    private long number(int offset, int length) throws TarballException {
        long value = 0;
        if (header[offset] == (byte) 0x80) {
            for (int i = offset + 1; i < offset + length; i++) {
                value = Math.min(value, 1L << 54) << 8 | (header[i] & 0xff);
            }
            return value;
        }
        int i = offset;
        while (i < offset + length && (header[i] == ' ' || (header[i] >= '\t' && header[i] <= '\r'))) {
            i++;
        }
        int start = i;
        while (i < offset + length && header[i] >= '0' && header[i] <= '7') {
            value = value * 8 + (header[i++] - '0');
        }
        if (i == start && i < offset + length && header[i] != 0) {
            throw sawEntry ? ambiguous() : new TarballException("is not a tar archive, gzipped or plain");
        }
        return i == start ? -1 : value;
    }

    private long checksum() {
        long sum = 8 * ' ';
        for (int i = 0; i < BLOCK; i++) {
            sum += i >= 148 && i < 156 ? 0 : header[i] & 0xff;
        }
        return sum;
    }

    private int read(byte[] into, int length) throws IOException {
        try {
            return input.readNBytes(into, 0, length);
        } catch (ZipException | EOFException e) {
            throw damaged();
        }
    }

    private static TarballException damaged() {
        return new TarballException("is cut short or damaged");
    }

    private static TarballException ambiguous() {
        return new TarballException("has a header that tar readers would understand differently");
    }
}
