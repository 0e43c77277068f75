package dev.behaviorlock.common.files;

import java.nio.file.FileSystems;
import java.nio.file.Path;

/** Locks, sandboxes and native calls need the operating system's own files, which a path into a zip file or memory is not. */
public final class LocalPaths {
    /** Whether the path is of the default file system. */
    public static boolean isLocal(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault());
    }

    /** Returns the path if it is of the default file system, and refuses any other. */
    public static Path require(Path path) {
        if (!isLocal(path)) {
            throw new FileException(
                    "cannot use " + path.toUri() + ": it is not on the default file system; give a path on a real disk",
                    null);
        }
        return path;
    }
}
