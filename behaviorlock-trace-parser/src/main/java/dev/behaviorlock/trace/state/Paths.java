package dev.behaviorlock.trace.state;

import dev.behaviorlock.api.text.LinuxPaths;

/** Linux paths in normal form. One that does not begin with a slash begins with a stand-in for its directory. */
public final class Paths {
    public static final String UNKNOWN = "$UNKNOWN";

    /** The directory in which a supplied trace began, when nothing says which that was. */
    public static final String START = "$WORK";

    public static boolean isWithinAny(String path, String... directories) {
        for (String directory : directories) {
            if (LinuxPaths.isWithin(path, directory)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the directory of a path, or an empty string at the top. */
    public static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Returns what follows the last dot of the name, or an empty string. */
    public static String extension(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') + 1 ? path.substring(dot + 1) : "";
    }

    /** Returns whether a name in the path begins with a dot, as nearly every credential location does. */
    public static boolean isHidden(String path) {
        return path.contains("/.");
    }

    public static boolean isNumber(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }
}
