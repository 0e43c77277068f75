package dev.behaviorlock.quarantine.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.quarantine.operation.OperationException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import jnr.constants.platform.Errno;
import jnr.constants.platform.OpenFlags;
import jnr.posix.FileStat;
import jnr.posix.POSIX;
import jnr.posix.POSIXFactory;
import org.jspecify.annotations.Nullable;

/** A file or directory that was opened once, without following a link or blocking, and then checked by {@code fstat}. */
public final class UntrustedFile implements AutoCloseable {
    private static final int CHUNK = 1 << 16;
    private static final int OWNER_EXECUTE = 0100;
    private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

    private final POSIX posix;
    private final int descriptor;
    private final String path;
    private final String label;
    private final FileStat stat;

    /** What a name in a directory was when it was listed. */
    public enum Kind {
        LINK,
        DIRECTORY,
        OTHER
    }

    /** Loading takes most of a second, so it waits for the first use. */
    private static final class Library {
        static final @Nullable POSIX LOADED = load();

        private static @Nullable POSIX load() {
            try {
                POSIX posix = POSIXFactory.getNativePOSIX();
                return posix != null && posix.isNative() ? posix : null;
            } catch (LinkageError | RuntimeException e) {
                return null;
            }
        }
    }

    private UntrustedFile(String path, String label) {
        this.posix = posix();
        this.path = path;
        this.label = label;
        if (path.indexOf('\uFFFD') >= 0
                || !Arrays.equals(path.getBytes(UTF_8), path.getBytes(Charset.defaultCharset()))) {
            throw OperationException.blocked(
                    "input-unreadable",
                    "the name of " + label
                            + ", or Java's default charset, is not UTF-8; rename it, or set LC_ALL=C.UTF-8");
        }
        int flags = OpenFlags.O_RDONLY.intValue()
                | OpenFlags.O_NOFOLLOW.intValue()
                | OpenFlags.O_NONBLOCK.intValue()
                | OpenFlags.O_NOCTTY.intValue()
                | OpenFlags.O_CLOEXEC.intValue();
        this.descriptor = posix.open(path, flags, 0);
        if (descriptor < 0) {
            throw failure();
        }
        this.stat = posix.allocateStat();
        if (posix.fstat(descriptor, stat) < 0) {
            OperationException failure = failure();
            posix.close(descriptor);
            throw failure;
        }
    }

    /** Opens what the caller named. Only the last name of the path is untrusted. */
    public static UntrustedFile open(Path path) {
        return new UntrustedFile(path.toAbsolutePath().toString(), path.toString());
    }

    /** Reads the regular file that the caller named. */
    public static byte[] read(Path path, long limit) {
        try (UntrustedFile file = open(path)) {
            return file.read(limit);
        }
    }

    /** Returns the class that makes the system calls, which is never jnr-posix's pure Java stand-in. */
    public static String implementation() {
        return posix().getClass().getName();
    }

    /** Returns the content of this regular file. */
    public byte[] read(long limit) {
        if (!stat.isFile()) {
            throw special();
        }
        if (stat.st_size() > limit) {
            throw tooLarge(limit);
        }
        ByteArrayOutputStream content = new ByteArrayOutputStream((int) stat.st_size());
        byte[] chunk = new byte[(int) Math.min(CHUNK, stat.st_size() + 512)];
        while (true) {
            int count = posix.read(descriptor, chunk, chunk.length);
            if (count == 0) {
                return content.toByteArray();
            }
            if (count < 0 && posix.errno() != Errno.EINTR.intValue()) {
                throw failure();
            }
            content.write(chunk, 0, Math.max(count, 0));
            if (content.size() > limit) {
                throw tooLarge(limit);
            }
        }
    }

    public boolean isDirectory() {
        return stat.isDirectory();
    }

    public boolean isExecutable() {
        return (stat.mode() & OWNER_EXECUTE) != 0;
    }

    /** Returns up to {@code limit} names of this directory, none of which is opened. */
    public SortedMap<String, Kind> list(long limit) {
        if (!isDirectory()) {
            throw OperationException.blocked("input-special", label + " is not a directory");
        }
        try (Stream<Path> children = Files.list(Path.of(anchor()))) {
            SortedMap<String, Kind> names = new TreeMap<>();
            children.limit(limit).forEach(child -> names.put(FileNames.name(child), kind(child)));
            return names;
        } catch (IOException | UncheckedIOException e) {
            throw OperationException.blocked("input-unreadable", "cannot list " + label + ": " + e.getMessage());
        }
    }

    private static Kind kind(Path path) {
        if (Files.isSymbolicLink(path)) {
            return Kind.LINK;
        }
        return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) ? Kind.DIRECTORY : Kind.OTHER;
    }

    /** Opens a name in this directory. */
    public UntrustedFile child(String name) {
        return new UntrustedFile(anchor() + "/" + name, label + "/" + name);
    }

    @Override
    public void close() {
        posix.close(descriptor);
    }

    /** Going through the descriptor keeps a directory that is swapped for a link meanwhile from redirecting us. */
    private String anchor() {
        return Files.isDirectory(DESCRIPTORS) ? DESCRIPTORS + "/" + descriptor : path;
    }

    private static POSIX posix() {
        POSIX posix = Library.LOADED;
        if (posix == null) {
            throw OperationException.blocked(
                    "native-unavailable",
                    "jnr-posix's native library did not load, so no untrusted file is opened; it needs a supported"
                            + " platform and a java.io.tmpdir that is not mounted noexec");
        }
        return posix;
    }

    private OperationException failure() {
        int errno = posix.errno();
        if (errno == Errno.ELOOP.intValue()) {
            return OperationException.blocked(
                    "input-symlink", label + " is a symbolic link, which is never followed; name the file itself");
        }
        return errno == Errno.ENXIO.intValue()
                ? special()
                : OperationException.blocked("input-unreadable", "cannot read " + label + ": " + posix.strerror(errno));
    }

    private OperationException special() {
        return OperationException.blocked(
                "input-special", label + " is a directory, pipe, socket or device; only regular files are read");
    }

    private OperationException tooLarge(long limit) {
        return OperationException.blocked("input-too-large", label + " has more than the " + limit + " bytes allowed");
    }
}
