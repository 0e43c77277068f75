package dev.behaviorlock.trace.fold;

import dev.behaviorlock.trace.state.Paths;
import java.util.Set;

/** Recognizes the misses that any look-up for a program, module, library or header leaves behind. */
public final class SearchMisses {
    private static final Set<String> CODE = Set.of("h", "hpp", "gch", "py", "pyc");

    /** Returns whether a directory is of the kind that is on a {@code PATH}. A package's own {@code bin} is not. */
    public static boolean holdsPrograms(String directory) {
        String name = Paths.name(directory);
        return NodeConventions.holdsCommands(directory)
                || name.equals("shims")
                || ((name.equals("bin") || name.equals("sbin") || name.equals("games"))
                        && !NodeConventions.isInstalled(directory));
    }

    /** Returns whether a program may be expected there. Under other hidden directories a look may be for a secret. */
    public static boolean isOrdinaryPlace(String path) {
        String outside = NodeConventions.withoutCommands(Paths.parent(path));
        return !Paths.isHidden(outside.replace("/.behaviorlock/", "/")
                        .replace("/.local/bin", "/")
                        .replace(NodeConventions.VERSION_MANAGER, "/"))
                && !Paths.name(path).startsWith(".");
    }

    public static boolean isLibrary(String path) {
        String name = Paths.name(path);
        return name.endsWith(".so") || name.contains(".so.");
    }

    /** Returns whether a path holds the system's code and data, which are the same for every package. */
    public static boolean isSystem(String path) {
        return Paths.isWithinAny(path, "/usr", "/lib", "/lib32", "/lib64", NodeConventions.INSTALLATION);
    }

    /**
     * Returns whether failing to find a path says nothing about the package.
     *
     * @param named the path under its root
     */
    public static boolean isIdleMiss(String path, String named) {
        if (NodeConventions.isSearchedForModules(path, named)) {
            return NodeConventions.isTriedOnTheWay(path, named);
        }
        if (Paths.isHidden(named)
                || named.startsWith(Paths.UNKNOWN)
                || Paths.isWithinAny(path, "/run", "/var/run", "/proc")) {
            return false;
        }
        String name = Paths.name(path);
        return NodeConventions.isSoughtUpwards(name)
                || NodeConventions.MODULE_EXTENSIONS.contains(Paths.extension(name))
                || CODE.contains(Paths.extension(name))
                || isLibrary(name)
                || (isSystem(path) && !holdsPrograms(Paths.parent(path)));
    }
}
