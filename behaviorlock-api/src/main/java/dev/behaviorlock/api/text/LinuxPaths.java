package dev.behaviorlock.api.text;

import java.util.ArrayDeque;
import java.util.Deque;

/** Paths in a sandbox or a trace, which are Linux paths in normal form whatever the host is. */
public final class LinuxPaths {
    /** Returns whether a path is the directory or lies in it. */
    public static boolean isWithin(String path, String directory) {
        return path.startsWith(directory)
                && (path.length() == directory.length()
                        || path.charAt(directory.length()) == '/'
                        || directory.equals("/"));
    }

    /** Returns a path in normal form and without a leading slash. {@code ..} does not lead above its start. */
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
}
