package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.common.files.Directories;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;

/** Takes an input apart into directories, links and files, each directory before what it holds. A backend makes them. */
public abstract class InputWriter {
    private final BooleanSupplier mustStop;
    private final byte[] buffer = new byte[1 << 16];

    protected InputWriter(BooleanSupplier mustStop) {
        this.mustStop = mustStop;
    }

    protected abstract void directory(Path path) throws IOException;

    protected abstract void link(Path path, byte[] target) throws IOException;

    /** Returns the stream that takes the file's content, of exactly this size, and is then closed. */
    protected abstract OutputStream file(Path path, int mode, long size) throws IOException;

    /** Writes an input at the path by which the backend knows its place. */
    protected final void write(Input input, Path path) throws IOException, InterruptedException {
        byte[] content = input.content();
        switch (input.kind()) {
            case DIRECTORY -> directory(path);
            case TREE -> tree(input.source().orElseThrow(), path);
            case SYMLINK -> link(path, content);
            case FILE -> {
                try (OutputStream out = file(path, input.mode(), content.length)) {
                    out.write(content);
                }
            }
        }
    }

    private void tree(Path source, Path target) throws IOException, InterruptedException {
        directory(target);
        for (Path child : fromHost(source, () -> Directories.list(source))) {
            Workers.checkInterrupt();
            if (mustStop.getAsBoolean()) {
                return;
            }
            Path path = target.resolve(child.getFileName());
            PosixFileAttributes status = fromHost(
                    child, () -> Files.readAttributes(child, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS));
            if (status.isDirectory()) {
                tree(child, path);
            } else if (status.isSymbolicLink()) {
                link(path, PathBytes.of(fromHost(child, () -> Files.readSymbolicLink(child))));
            } else if (status.isRegularFile()) {
                copy(child, path, status);
            } else {
                throw new RequestRefusedException(child + " is no file, directory or link; take it out of the input");
            }
        }
    }

    private void copy(Path source, Path target, PosixFileAttributes status) throws IOException {
        int mode = status.permissions().contains(PosixFilePermission.OWNER_EXECUTE) ? 0755 : 0644;
        try (InputStream in = fromHost(source, () -> Files.newInputStream(source, LinkOption.NOFOLLOW_LINKS));
                OutputStream out = file(target, mode, status.size())) {
            if (IOUtils.copyLarge(in, out, 0, status.size(), buffer) < status.size()) {
                throw new RequestRefusedException("the input " + source + " shrank while it was read; try again");
            }
        }
    }

    /** Keeps a fault of the caller's files apart from one of the sandbox. */
    private static <T> T fromHost(Path path, IOSupplier<T> reading) {
        try {
            return reading.get();
        } catch (IOException e) {
            throw new RequestRefusedException("the input " + path + " cannot be read: " + e, e);
        }
    }
}
