package dev.behaviorlock.npm.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;

/** A tar archive written header by header, so that it can be as odd as a test wants. */
public final class RawTar {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    public RawTar file(String path, String content) {
        return entry(path, '0', 0644, content);
    }

    public RawTar entry(String path, char type, int mode, String content) {
        return entry(path, type, mode, content, header -> {});
    }

    /** Adds an entry whose header is edited before its checksum is set. */
    public RawTar entry(String path, char type, int mode, String content, Consumer<ByteBuffer> edit) {
        byte[] body = content.getBytes(UTF_8);
        byte[] name = path.getBytes(UTF_8);
        byte[] block = new byte[512];
        ByteBuffer header = ByteBuffer.wrap(block)
                .put(0, name, 0, Math.min(100, name.length))
                .put(100, octal(mode, 7))
                .put(124, octal(body.length, 11))
                .put(148, " ".repeat(8).getBytes(UTF_8))
                .put(156, (byte) type)
                .put(257, ("ustar\0" + "00").getBytes(UTF_8));
        edit.accept(header);
        int sum = 0;
        for (byte b : block) {
            sum += b & 0xff;
        }
        header.put(148, octal(sum, 6)).put(154, (byte) 0);
        return raw(block).raw(body).raw(new byte[-body.length & 511]);
    }

    public RawTar link(String path, char type, String target) {
        return entry(path, type, 0777, "", header -> header.put(157, target.getBytes(UTF_8)));
    }

    /** Adds an extended header for the next entry. */
    public RawTar pax(String key, String value) {
        String rest = " " + key + "=" + value + "\n";
        int size = rest.getBytes(UTF_8).length;
        int length =
                size + Integer.toString(size + Integer.toString(size).length()).length();
        return entry("PaxHeader/next", 'x', 0644, length + rest);
    }

    public RawTar raw(byte[] content) {
        bytes.writeBytes(content);
        return this;
    }

    /** Returns the entries so far, with no end marker. */
    public byte[] unfinished() {
        return bytes.toByteArray();
    }

    public byte[] plain() {
        return new RawTar().raw(unfinished()).raw(new byte[1024]).unfinished();
    }

    public byte[] gzipped() {
        return gzip(plain());
    }

    public static byte[] octal(long value, int digits) {
        return String.format(Locale.ROOT, "%0" + digits + "o", value).getBytes(UTF_8);
    }

    public static byte[] gzip(byte[] content) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream output = new GZIPOutputStream(packed)) {
            output.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
