package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.isolation.support.ProcessStatus;
import dev.behaviorlock.isolation.support.SystemFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Puts inputs into the scratch directories from the host, while nothing runs inside. A link there would be followed in
 * the host's file system, so every directory on the way is one that was made or examined here.
 */
final class Placement {
    private static final Set<StandardOpenOption> CREATE =
            EnumSet.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);

    private interface Change<T> {
        T make() throws IOException;
    }

    private final Set<Path> directories = new HashSet<>();
    private final Scratch scratch;
    private final boolean isRoot;
    private final BooleanSupplier mustStop;
    private final int umask;

    Placement(Scratch scratch, boolean isRoot, BooleanSupplier mustStop) throws IOException {
        this.scratch = scratch;
        this.isRoot = isRoot;
        this.mustStop = mustStop;
        this.umask = Integer.parseInt(
                ProcessStatus.of(Path.of("/proc/self")).words("Umask").get(0), 8);
    }

    void place(Input input) throws IOException {
        directories.add(Path.of(scratch.base(input.path())));
        String name = scratch.locate(input.path());
        Path path = Scratch.exactPath(name);
        if (input.kind() == Input.Kind.DIRECTORY) {
            directory(path);
        } else if (input.kind() == Input.Kind.TREE) {
            copy(input.source().orElseThrow(), path);
        } else if (input.kind() == Input.Kind.SYMLINK) {
            String target = new String(input.content(), StandardCharsets.UTF_8);
            vacate(path);
            asWorkload(() -> {
                Libc.symlink(target, name);
                return path;
            });
        } else {
            try (FileChannel file = create(path, input.mode())) {
                for (ByteBuffer bytes = ByteBuffer.wrap(input.content()); bytes.hasRemaining(); ) {
                    file.write(bytes);
                }
            }
        }
    }

    private void copy(Path source, Path target) throws IOException {
        directory(target);
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(source)) {
            for (Path entry : entries) {
                if (mustStop.getAsBoolean()) {
                    return;
                }
                copyEntry(entry, target.resolve(entry.getFileName()));
            }
        }
    }

    private void copyEntry(Path source, Path target) throws IOException {
        PosixFileAttributes kind = Files.readAttributes(source, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (kind.isDirectory()) {
            copy(source, target);
        } else if (kind.isSymbolicLink()) {
            Path text = Files.readSymbolicLink(source);
            vacate(target);
            asWorkload(() -> Files.createSymbolicLink(target, text));
        } else if (kind.isRegularFile()) {
            int mode = kind.permissions().contains(PosixFilePermission.OWNER_EXECUTE) ? 0755 : 0644;
            try (FileChannel from = FileChannel.open(source, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
                    FileChannel to = create(target, mode)) {
                for (long done = 0; done < kind.size(); ) {
                    long count = from.transferTo(done, kind.size() - done, to);
                    if (count <= 0) {
                        throw new IOException(source + " changed while it was copied");
                    }
                    done += count;
                }
            }
        } else {
            throw new RequestRefusedException(source + " is no file, directory or link; take it out of the input");
        }
    }

    private FileChannel create(Path path, int mode) throws IOException {
        directory(parentOf(path));
        Set<PosixFilePermission> permissions = permissions(mode);
        Change<FileChannel> open =
                () -> FileChannel.open(path, CREATE, PosixFilePermissions.asFileAttribute(permissions));
        FileChannel file;
        try {
            file = asWorkload(open);
        } catch (FileAlreadyExistsException e) {
            vacate(path);
            file = asWorkload(open);
        }
        if ((mode & umask) != 0) {
            Files.setPosixFilePermissions(path, permissions);
        }
        return file;
    }

    private void vacate(Path path) throws IOException {
        if (directories.contains(path)) {
            throw new IOException("a directory is in its place");
        }
        directory(parentOf(path));
        asWorkload(() -> Files.deleteIfExists(path));
    }

    private void directory(Path path) throws IOException {
        if (directories.contains(path)) {
            return;
        }
        directory(parentOf(path));
        try {
            asWorkload(() -> Files.createDirectory(path));
            if (umask != 022) {
                Files.setPosixFilePermissions(path, permissions(0755));
            }
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                throw new IOException(path.getFileName() + " is a link or a file, not a directory", e);
            }
        }
        directories.add(path);
    }

    private static Path parentOf(Path path) {
        return Objects.requireNonNull(path.getParent());
    }

    /** The sandbox's file systems know no root, while the sources may be readable by root alone. */
    private <T> T asWorkload(Change<T> change) throws IOException {
        if (!isRoot) {
            return change.make();
        }
        Libc.useFilesAs(SystemFiles.WORKLOAD_ID);
        try {
            return change.make();
        } finally {
            Libc.useFilesAs(0);
        }
    }

    private static Set<PosixFilePermission> permissions(int mode) {
        Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
        int bit = 0400;
        for (PosixFilePermission permission : PosixFilePermission.values()) {
            if ((mode & bit) != 0) {
                permissions.add(permission);
            }
            bit >>= 1;
        }
        return permissions;
    }
}
