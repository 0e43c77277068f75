package dev.behaviorlock.npm.manifest;

import dev.behaviorlock.npm.tree.PackageNames;
import java.util.regex.Pattern;

/** Tells the dependency specifiers that a registry answers from all others. */
public final class Specifiers {
    private static final String ALIAS = "npm:";

    private static final Pattern PATH_OR_URL = Pattern.compile("(?i)[:/\\\\]|^\\.|\\.(?:tgz|tar\\.gz|tar)\\z");

    /** Whether this is a version, range or tag, or an alias of one. Git, URLs, paths and anything unknown are not. */
    public static boolean isRegistry(String specifier) {
        if (!specifier.regionMatches(true, 0, ALIAS, 0, ALIAS.length())) {
            return isRangeOrTag(specifier);
        }
        int at = specifier.indexOf('@', ALIAS.length() + 1);
        String name = specifier.substring(ALIAS.length(), at < 0 ? specifier.length() : at);
        return PackageNames.isName(name) && isRangeOrTag(at < 0 ? name.replace('/', '-') : specifier.substring(at + 1));
    }

    /** Returns the name that the registry is asked for, given a dependency whose specifier it answers. */
    public static String target(String name, String specifier) {
        if (!specifier.regionMatches(true, 0, ALIAS, 0, ALIAS.length())) {
            return name;
        }
        int at = specifier.indexOf('@', ALIAS.length() + 1);
        return specifier.substring(ALIAS.length(), at < 0 ? specifier.length() : at);
    }

    private static boolean isRangeOrTag(String specifier) {
        return !PATH_OR_URL.matcher(specifier.strip()).find();
    }
}
