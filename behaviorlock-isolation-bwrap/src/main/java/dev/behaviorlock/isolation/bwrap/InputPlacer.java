package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.isolation.support.InputWriter;
import dev.behaviorlock.isolation.support.PathBytes;
import dev.behaviorlock.isolation.support.ProcessStatus;
import dev.behaviorlock.isolation.support.SystemFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.function.IOSupplier;

/**
 * Puts inputs into the scratch directories from the host, while nothing runs inside. A link there would be followed in
 * the host's file system, so every directory on the way is one that was made or examined here.
 */
final class InputPlacer extends InputWriter {

    private final Set<Path> directories = new HashSet<>();
    private final ScratchDirectories scratch;
    private final boolean isRoot;

    private final int umask;

    InputPlacer(ScratchDirectories scratch, boolean isRoot, BooleanSupplier mustStop) throws IOException {
        super(mustStop);
        this.scratch = scratch;
        this.isRoot = isRoot;

        this.umask = Integer.parseInt(
                ProcessStatus.of(Path.of("/proc/self")).words("Umask").get(0), 8);
    }

    void place(Input input) throws IOException, InterruptedException {
        directories.add(Path.of(scratch.base(input.path())));
        write(input, PathBytes.path(scratch.locate(input.path())));
    }

    @Override
    protected void link(Path path, byte[] target) throws IOException {
        vacate(path);
        asWorkload(() -> Libc.symlink(target, PathBytes.of(path)));
    }

    @Override
    protected OutputStream file(Path path, int mode, long size) throws IOException {
        directory(Objects.requireNonNull(path.getParent()));
        OutputStream file;
        try {
            file = asWorkload(() -> Files.newOutputStream(path, StandardOpenOption.CREATE_NEW));
        } catch (FileAlreadyExistsException e) {
            vacate(path);
            file = asWorkload(() -> Files.newOutputStream(path, StandardOpenOption.CREATE_NEW));
        }
        correctMode(path, 0666, mode);
        return file;
    }

    /** Gives a new file or directory its mode, unless the umask has already made that of the default one. */
    private void correctMode(Path path, int byDefault, int mode) throws IOException {
        if ((byDefault & ~umask) != mode) {
            Files.setAttribute(path, "unix:mode", mode);
        }
    }

    private void vacate(Path path) throws IOException {
        if (directories.contains(path)) {
            throw new IOException("a directory is in its place");
        }
        directory(Objects.requireNonNull(path.getParent()));
        asWorkload(() -> Files.deleteIfExists(path));
    }

    @Override
    protected void directory(Path path) throws IOException {
        if (directories.contains(path)) {
            return;
        }
        directory(Objects.requireNonNull(path.getParent()));
        try {
            asWorkload(() -> Files.createDirectory(path));
            correctMode(path, 0777, 0755);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                throw new IOException(path.getFileName() + " is a link or a file, not a directory", e);
            }
        }
        directories.add(path);
    }

    /** The sandbox's file systems know no root, while the sources may be readable by root alone. */
    private <T> T asWorkload(IOSupplier<T> change) throws IOException {
        if (!isRoot) {
            return change.get();
        }
        Libc.useFilesAs(SystemFiles.WORKLOAD_ID);
        try {
            return change.get();
        } finally {
            Libc.useFilesAs(0);
        }
    }
}
