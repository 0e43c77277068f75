package dev.behaviorlock.npm.tarball;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Map;

/** Writes plain tar archives without times or owners, so that the same files always have the same digest. */
public final class TarWriter {
    private static final int BLOCK = 512;
    private static final int NAME_BYTES = 100;

    private TarWriter() {}

    /** Returns a package of these files. */
    public static byte[] archive(Map<String, byte[]> files) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                begin(output, file.getKey(), file.getValue().length, false);
                output.write(file.getValue());
                pad(output, file.getValue().length);
            }
            output.write(new byte[2 * BLOCK]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return output.toByteArray();
    }

    static void write(Path directory, List<String> files, Path tarball, TarballLimits limits) throws IOException {
        long total = 0;
        try (OutputStream output = new BufferedOutputStream(Files.newOutputStream(tarball), 128 * BLOCK)) {
            for (String path : files) {
                Path file = FileNames.resolve(directory, path);
                long size = Files.size(file);
                total += size;
                if (total > limits.packedBytes()) {
                    throw new IOException("its files are larger than " + (limits.packedBytes() >> 20) + " MiB");
                }
                boolean executable = Extractor.isPosix(file)
                        && Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_EXECUTE);
                begin(output, path, size, executable);
                try (InputStream input = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
                    if (input.transferTo(output) != size) {
                        throw new IOException(path + " changed while it was read");
                    }
                }
                pad(output, size);
            }
            output.write(new byte[2 * BLOCK]);
        }
    }

    private static void begin(OutputStream output, String path, long size, boolean executable) throws IOException {
        byte[] name = ("package/" + path).getBytes(StandardCharsets.UTF_8);
        if (name.length > NAME_BYTES) {
            header(output, "long".getBytes(StandardCharsets.UTF_8), name.length, 0644, 'L');
            output.write(name);
            pad(output, name.length);
        }
        header(output, name, size, executable ? 0755 : 0644, '0');
    }

    private static void header(OutputStream output, byte[] name, long size, int mode, char type) throws IOException {
        byte[] header = new byte[BLOCK];
        System.arraycopy(name, 0, header, 0, Math.min(name.length, NAME_BYTES));
        octal(header, 100, 7, mode);
        octal(header, 124, 11, size);
        header[156] = (byte) type;
        long sum = 8 * ' ';
        for (byte b : header) {
            sum += b & 0xff;
        }
        octal(header, 148, 7, sum);
        output.write(header);
    }

    private static void octal(byte[] header, int offset, int digits, long value) {
        for (int i = 0; i < digits; i++) {
            header[offset + digits - 1 - i] = (byte) ('0' + ((value >> (3 * i)) & 7));
        }
    }

    private static void pad(OutputStream output, long size) throws IOException {
        output.write(new byte[(int) (-size & (BLOCK - 1))]);
    }
}
