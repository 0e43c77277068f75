package dev.behaviorlock.npm.tree;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The names and locations that a package can have. Whatever passes is safe as a relative path and in an address. */
public final class PackageNames {
    private static final int MAX_LENGTH = 214;
    private static final String MODULES = "node_modules/";
    private static final String PART = "(?!\\.)[\\w.!~*'()-]++";
    private static final Pattern NAME = Pattern.compile("@" + PART + "/" + PART + "|(?!_|node_modules\\z)" + PART);

    /** Whether a registry can hold this name. Old packages have capitals and punctuation that new ones cannot. */
    public static boolean isName(String name) {
        return name.length() <= MAX_LENGTH && NAME.matcher(name).matches();
    }

    /** Whether this is {@code node_modules/NAME}, or several of those nested. */
    public static boolean isLocation(String location) {
        int at = 0;
        while (location.startsWith(MODULES, at)) {
            int start = at + MODULES.length();
            int end = location.indexOf('/', start);
            if (end >= 0 && location.startsWith("@", start)) {
                end = location.indexOf('/', end + 1);
            }
            if (!isName(location.substring(start, end < 0 ? location.length() : end))) {
                return false;
            }
            if (end < 0) {
                return true;
            }
            at = end + 1;
        }
        return false;
    }

    /** Returns the name under which the package at a location is required, which may be an alias. */
    public static String folderName(String location) {
        int last = location.lastIndexOf('/');
        int previous = location.lastIndexOf('/', last - 1);
        return location.substring((location.startsWith("@", previous + 1) ? previous : last) + 1);
    }

    /** Returns the location of the package that this one is nested in, or nothing for a top-level one. */
    public static String parent(String location) {
        int end = location.length() - folderName(location).length() - MODULES.length() - 1;
        return end < 0 ? "" : location.substring(0, end);
    }

    /** Returns the location of a package directly under another, or under the project when that is empty. */
    public static String child(String location, String name) {
        return (location.isEmpty() ? "" : location + "/") + MODULES + name;
    }

    /** Returns the location from which Node loads a name for the package at {@code from}: the nearest that exists. */
    public static Optional<String> lookUp(String from, String name, Predicate<String> exists) {
        String location = child(from, name);
        if (exists.test(location)) {
            return Optional.of(location);
        }
        return from.isEmpty() ? Optional.empty() : lookUp(parent(from), name, exists);
    }
}
