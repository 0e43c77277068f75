package dev.behaviorlock.npm.tree;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Paths inside a package, which have forward slashes on every system. */
public final class PackagePaths {
    private PackagePaths() {}

    /** Resolves a path within the package's directory, above which {@code ..} does not lead. */
    public static String normalize(String path) {
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : path.split("/", -1)) {
            if (segment.equals("..")) {
                segments.pollLast();
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return String.join("/", segments);
    }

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
