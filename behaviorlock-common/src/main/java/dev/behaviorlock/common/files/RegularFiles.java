package dev.behaviorlock.common.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Reads only regular files, within a bound: opening a FIFO would wait for ever, and a device may never end. */
public final class RegularFiles {
    /** Returns a file's size, or throws {@link FileException} if it is missing or no regular file. */
    public static long size(Path file, LinkOption... links) {
        BasicFileAttributes attributes =
                FileException.attempt("read", file, () -> Files.readAttributes(file, BasicFileAttributes.class, links));
        if (!attributes.isRegularFile()) {
            throw new FileException(
                    "cannot read " + file + ": it is " + kind(attributes) + ", and must be a regular file", null);
        }
        return attributes.size();
    }

    /** Returns a regular file's bytes, or throws {@link FileException}. */
    public static byte[] read(Path file, long maxBytes, LinkOption... links) {
        int limit = (int) Math.min(maxBytes, Integer.MAX_VALUE - 16);
        if (size(file, links) <= limit) {
            try (InputStream in = open(file, links)) {
                byte[] content = in.readNBytes(limit + 1);
                if (content.length <= limit) {
                    return content;
                }
            } catch (IOException e) {
                throw FileException.of("read", file, e);
            }
        }
        throw new FileException("cannot read " + file + ": it is larger than the limit of " + limit + " bytes", null);
    }

    /** Opens a file whose kind was checked. Other file systems than the default refuse the option not to follow a link. */
    public static InputStream open(Path file, LinkOption... links) throws IOException {
        return LocalPaths.isLocal(file) ? Files.newInputStream(file, links) : Files.newInputStream(file);
    }

    static String kind(BasicFileAttributes attributes) {
        if (attributes.isSymbolicLink()) {
            return "a symbolic link";
        }
        return attributes.isDirectory() ? "a directory" : "a FIFO, socket or device";
    }
}
