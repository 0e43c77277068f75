package dev.behaviorlock.trace.fold;

import dev.behaviorlock.trace.state.Paths;
import java.util.Set;

/** Recognizes the misses that any look-up for a program, module, library or header leaves behind. */
public final class Searches {
    private static final Set<String> CODE = Set.of("js", "cjs", "mjs", "node", "h", "hpp", "gch", "py", "pyc");

    private Searches() {}

    /** Returns whether a directory is of the kind that is on a {@code PATH}. A package's own {@code bin} is not. */
    public static boolean holdsPrograms(String directory) {
        String name = Paths.name(directory);
        return directory.endsWith("/node_modules/.bin")
                || name.equals("node-gyp-bin")
                || name.equals("shims")
                || ((name.equals("bin") || name.equals("sbin") || name.equals("games"))
                        && !directory.contains("/node_modules/"));
    }

    /** Returns whether a program may be expected there. Under other hidden directories a look may be for a secret. */
    public static boolean isOrdinaryPlace(String path) {
        String directory = Paths.parent(path);
        String outside = directory.endsWith("/.bin") ? Paths.parent(directory) : directory;
        return !Paths.isHidden(outside.replace("/.behaviorlock/", "/")
                        .replace("/.local/bin", "/")
                        .replace("/.nvm/", "/"))
                && !Paths.name(path).startsWith(".");
    }

    public static boolean isLibrary(String path) {
        String name = Paths.name(path);
        return name.endsWith(".so") || name.contains(".so.");
    }

    /** Returns whether a path holds the system's code and data, which are the same for every package. */
    public static boolean isSystem(String path) {
        return Paths.isWithinAny(path, "/usr", "/lib", "/lib32", "/lib64", "/opt/node");
    }

    /**
     * Returns whether failing to find a path says nothing about the package.
     *
     * @param named the path under its root
     */
    public static boolean isIdleMiss(String path, String named) {
        int tree = path.lastIndexOf("/node_modules/");
        if (tree >= 0) {
            String inTree = path.substring(tree + "/node_modules".length());
            // Asking whether the project has some package is a question of its own, unlike the places tried on the way.
            boolean question = named.equals(Roots.WORK + "/node_modules" + inTree)
                    && inTree.indexOf('/', inTree.startsWith("/@") ? inTree.indexOf('/', 1) + 1 : 1) < 0
                    && Paths.extension(inTree).isEmpty()
                    && !inTree.endsWith("/node_modules");
            return !question && !Paths.isHidden(inTree.replace("/.bin/", "/").replace("/.deps/", "/"));
        }
        if (Paths.isWithinAny(named, Roots.HOME + "/.node_modules", Roots.HOME + "/.node_libraries")) {
            return !Paths.isHidden(named.substring(Roots.HOME.length() + 2));
        }
        if (Paths.isHidden(named)
                || named.startsWith(Paths.UNKNOWN)
                || Paths.isWithinAny(path, "/run", "/var/run", "/proc")) {
            return false;
        }
        String name = Paths.name(path);
        return name.equals("package.json")
                || name.equals("node_modules")
                || CODE.contains(Paths.extension(name))
                || isLibrary(name)
                || (isSystem(path) && !holdsPrograms(Paths.parent(path)));
    }
}
