package dev.behaviorlock.api.text;

/** Paths in a sandbox or a trace, which are Linux paths in normal form whatever the host is. */
public final class LinuxPaths {
    /** Returns whether a path is the directory or lies in it. */
    public static boolean isWithin(String path, String directory) {
        return path.startsWith(directory)
                && (path.length() == directory.length()
                        || path.charAt(directory.length()) == '/'
                        || directory.equals("/"));
    }
}
