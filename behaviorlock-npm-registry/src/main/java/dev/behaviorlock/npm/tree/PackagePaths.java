package dev.behaviorlock.npm.tree;

import java.nio.file.Path;

/** Paths inside a package, which have forward slashes on every system. */
public final class PackagePaths {
    /** Whether a segment is {@code ..}. */
    public static boolean climbs(String path) {
        return ("/" + path + "/").contains("/../");
    }

    /** Returns the last segment. */
    public static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Returns the path of a file from a directory above it. */
    public static String relative(Path directory, Path file) {
        return slashed(directory.relativize(file));
    }

    /** Returns a path of any system with forward slashes. */
    public static String slashed(Path path) {
        return path.toString().replace(path.getFileSystem().getSeparator(), "/");
    }

    /** Returns a path up to its last slash, which is included. */
    public static String directoryOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
