package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.files.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;

/** Writes a package's directory as npm leaves it once its commands are linked. */
final class Extractor {
    private static final Set<PosixFilePermission> PLAIN = PosixFilePermissions.fromString("rw-r--r--");
    private static final Set<PosixFilePermission> EXECUTABLE = PosixFilePermissions.fromString("rwxr-xr-x");
    private static final int FIRST_LINE_BYTES = 2048;
    private static final int BUFFER = 64 * 1024;

    /** Fills a directory that does not exist yet. */
    static void extract(Path tarball, TarballSummary contents, Path directory, TarballLimits limits)
            throws IOException {
        Set<String> commands = new HashSet<>(contents.manifest().shippedBins().values());
        contents.bundled()
                .forEach((location, bundled) ->
                        bundled.shippedBins().values().forEach(target -> commands.add(location + "/" + target)));
        Files.createDirectories(directory);
        setMode(directory, EXECUTABLE);
        Set<String> made = new HashSet<>();
        byte[] buffer = new byte[BUFFER];
        try (PackageFiles files = new PackageFiles(tarball, limits)) {
            for (TarReader.Entry file = files.next(); file != null; file = files.next()) {
                String path = file.path();
                for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
                    if (made.add(path.substring(0, slash))) {
                        setMode(Files.createDirectories(inside(directory, path.substring(0, slash))), EXECUTABLE);
                    }
                }
                Path target = inside(directory, path);
                try (OutputStream output = Files.newOutputStream(target)) {
                    InputStream content = files.content();
                    if (commands.contains(path)) {
                        output.write(withMendedInterpreterLine(content.readNBytes(FIRST_LINE_BYTES)));
                    }
                    IOUtils.copyLarge(content, output, buffer);
                }
                setMode(target, file.executable() || commands.contains(path) ? EXECUTABLE : PLAIN);
            }
        }
    }

    /** Returns a sum of every name, content and executable bit, which shows later damage to the directory. */
    static long fingerprint(Path directory) throws IOException {
        return fingerprint(directory, "", new byte[BUFFER]);
    }

    private static long fingerprint(Path directory, String prefix, byte[] buffer) throws IOException {
        Class<? extends BasicFileAttributes> view =
                isPosix(directory) ? PosixFileAttributes.class : BasicFileAttributes.class;
        long sum = 0;
        for (Path entry : Directories.list(directory)) {
            String path = prefix + "/" + FileNames.name(entry);
            BasicFileAttributes attributes = Files.readAttributes(entry, view, LinkOption.NOFOLLOW_LINKS);
            CRC32 crc = new CRC32();
            crc.update(path.getBytes(StandardCharsets.UTF_8));
            if (attributes.isDirectory()) {
                sum += fingerprint(entry, path, buffer);
            } else if (attributes.isRegularFile()) {
                boolean executable = attributes instanceof PosixFileAttributes posix
                        && posix.permissions().contains(PosixFilePermission.OWNER_EXECUTE);
                crc.update(executable ? 1 : 0);
                try (InputStream input = new CheckedInputStream(Files.newInputStream(entry), crc)) {
                    IOUtils.copyLarge(input, OutputStream.nullOutputStream(), buffer);
                }
            }
            sum += crc.getValue();
        }
        return sum;
    }

    /** A name that is harmless on Linux can still name a drive or a stream on Windows. */
    private static Path inside(Path directory, String path) throws TarballException {
        Path target = FileNames.resolve(directory, path);
        if (!target.normalize().startsWith(directory.normalize())) {
            throw new TarballException("has a path that would leave its directory");
        }
        return target;
    }

    /** npm removes the carriage return that would keep a command written on Windows from starting. */
    private static byte[] withMendedInterpreterLine(byte[] start) {
        return new String(start, StandardCharsets.ISO_8859_1)
                .replaceFirst("\\A(#![^\n]+)\r\n", "$1\n")
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static void setMode(Path path, Set<PosixFilePermission> mode) throws IOException {
        if (isPosix(path)) {
            Files.setPosixFilePermissions(path, mode);
        }
    }

    static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
