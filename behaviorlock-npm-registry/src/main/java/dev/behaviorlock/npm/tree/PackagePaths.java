package dev.behaviorlock.npm.tree;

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
}
