package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.common.files.FileNames;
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
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes plain tar archives without times or owners, so that the same files always have the same digest. */
public final class TarWriter {
    private static final int BUFFER = 64 * 1024;

    /** Returns a package of these files. */
    public static byte[] archive(Map<String, byte[]> files) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = open(bytes)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                tar.putArchiveEntry(entry(file.getKey(), file.getValue().length, false));
                tar.write(file.getValue());
                tar.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static void write(Path directory, List<String> files, Path tarball, TarballLimits limits) throws IOException {
        long total = 0;
        try (TarArchiveOutputStream tar = open(new BufferedOutputStream(Files.newOutputStream(tarball), BUFFER))) {
            for (String path : files) {
                Path file = FileNames.resolve(directory, path);
                long size = Files.size(file);
                total += size;
                if (total > limits.packedBytes()) {
                    throw new IOException("its files are larger than " + (limits.packedBytes() >> 20) + " MiB");
                }
                boolean executable = Extractor.isPosix(file)
                        && Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_EXECUTE);
                tar.putArchiveEntry(entry(path, size, executable));
                try (InputStream input = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
                    if (input.transferTo(tar) != size) {
                        throw new IOException(path + " changed while it was read");
                    }
                }
                tar.closeArchiveEntry();
            }
        }
    }

    private static TarArchiveOutputStream open(OutputStream output) {
        TarArchiveOutputStream tar = new TarArchiveOutputStream(output, StandardCharsets.UTF_8.name());
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
        return tar;
    }

    private static TarArchiveEntry entry(String path, long size, boolean executable) {
        TarArchiveEntry entry = new TarArchiveEntry("package/" + path);
        entry.setSize(size);
        entry.setMode(executable ? 0755 : 0644);
        entry.setModTime(0);
        return entry;
    }
}
