package dev.behaviorlock.trace.fold;

import dev.behaviorlock.trace.state.Paths;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** All that the parser knows of Node and npm: how Node is started and starts, and where both keep and look for files. */
public final class NodeConventions {
    /** The options of Node whose value is the next argument. */
    public static final Set<String> OPTIONS_WITH_VALUE =
            Set.of("-r", "--require", "--import", "--loader", "--experimental-loader", "--conditions", "--input-type");

    /** The project's own npm configuration, which may hold tokens. */
    public static final String PROJECT_CONFIGURATION = Roots.WORK + "/.npmrc";

    /** The endings of the files that {@code require} loads as code. */
    static final Set<String> MODULE_EXTENSIONS = Set.of("js", "cjs", "mjs", "node");

    /** Where Node is installed when it is not part of the system. */
    static final String INSTALLATION = "/opt/node";

    /** The hidden directory in which nvm keeps its releases of Node. */
    static final String VERSION_MANAGER = "/.nvm/";

    /** Node reads this file before any script runs. Earlier come only the files that its options name. */
    static final String READ_BEFORE_SCRIPTS = "/proc/self/cgroup";

    private static final String TREE = "/node_modules";
    private static final Pattern COMMAND_LINK = Pattern.compile("/[\\w@./-]*/node_modules/\\.bin/[\\w.-]+");
    private static final int LIBUV_CONTROL_RING = 256;
    private static final int LIBUV_FILE_RING = 64;

    /** Returns whether a program's name, without a version at its end, is Node's. */
    public static boolean isNode(String program) {
        return List.of("node", "nodejs").contains(program);
    }

    public static boolean isScript(String path) {
        return Paths.extension(path).endsWith("js");
    }

    /** libuv asks for an io_uring to batch its epoll calls whenever it makes a loop, and for a polled one for files. */
    public static boolean isLibuvRing(long entries, boolean polled) {
        return entries == (polled ? LIBUV_FILE_RING : LIBUV_CONTROL_RING);
    }

    /** Returns whether a request for an io_uring shows that the first line of an executed script started Node. */
    public static boolean revealsNode(String executable, long entries, boolean polled) {
        return !polled && isLibuvRing(entries, false) && executable.endsWith("js");
    }

    /** Returns whether a path lies among installed packages. */
    public static boolean isInstalled(String path) {
        return path.contains(TREE + "/");
    }

    /** Returns whether a path holds packages, installed or downloaded. */
    public static boolean holdsPackages(String path) {
        return isInstalled(path) || path.contains("/.npm/");
    }

    /** Returns whether a path is the link by which npm offers a package's command. */
    public static boolean isCommandLink(String path) {
        return path.contains("/.bin/")
                && !path.contains("..")
                && COMMAND_LINK.matcher(path).matches();
    }

    /** Returns whether npm puts a directory on the {@code PATH} of scripts. */
    static boolean holdsCommands(String directory) {
        return directory.endsWith(TREE + "/.bin") || Paths.name(directory).equals("node-gyp-bin");
    }

    /** Returns the directory whose commands a {@code .bin} holds, or else the directory itself. */
    static String withoutCommands(String directory) {
        return directory.endsWith("/.bin") ? Paths.parent(directory) : directory;
    }

    /** Returns whether a path under its root is in npm's cache or in the one that build tools share. */
    static boolean isCache(String named) {
        return Paths.isWithinAny(named, Roots.HOME + "/.npm", Roots.WORK + TREE + "/.cache");
    }

    /** Returns whether Node looks for this name in every directory above a module. */
    static boolean isSoughtUpwards(String name) {
        return name.equals("package.json") || name.equals("node_modules");
    }

    /** Returns whether a path is in one of the directories in which {@code require} looks for a package. */
    static boolean isSearchedForModules(String path, String named) {
        return isInstalled(path)
                || Paths.isWithinAny(named, Roots.HOME + "/.node_modules", Roots.HOME + "/.node_libraries");
    }

    /** Returns whether a miss in such a directory is only a place that was tried on the way to a module. */
    static boolean isTriedOnTheWay(String path, String named) {
        int tree = path.lastIndexOf(TREE + "/");
        if (tree < 0) {
            return !Paths.isHidden(named.substring(Roots.HOME.length() + 2));
        }
        String inTree = path.substring(tree + TREE.length());
        // Asking whether the project has some package is a question of its own.
        boolean question = named.equals(Roots.WORK + TREE + inTree)
                && inTree.indexOf('/', inTree.startsWith("/@") ? inTree.indexOf('/', 1) + 1 : 1) < 0
                && Paths.extension(inTree).isEmpty()
                && !inTree.endsWith(TREE);
        return !question && !Paths.isHidden(inTree.replace("/.bin/", "/").replace("/.deps/", "/"));
    }
}
