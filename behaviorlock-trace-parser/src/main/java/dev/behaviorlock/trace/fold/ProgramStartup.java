package dev.behaviorlock.trace.fold;

import dev.behaviorlock.api.text.WordLists;
import dev.behaviorlock.trace.state.Paths;
import java.util.Set;

/**
 * The reads with which one program starts: its loader's, its C library's and its runtime's. They are known by position
 * and by name together, so that the same read later on, or any other read this early, is a behavior.
 */
public final class ProgramStartup {
    private static final String CGROUP = NodeConventions.READ_BEFORE_SCRIPTS;
    private static final String GO_SIGNATURE = "/sys/kernel/mm/transparent_hugepage/hpage_pmd_size";

    private static final WordLists FILES =
            new WordLists(ProgramStartup.class.getResourceAsStream("startup.properties"));
    private static final Set<String> ANY_PROGRAM = Set.copyOf(FILES.get("any-program"));
    private static final Set<String> RUNTIME = Set.copyOf(FILES.get("runtime"));

    private final String executable;
    private final boolean inline;
    private boolean node;
    private boolean runtime;
    private boolean over;
    private boolean cgroupRead;
    private String lastLibraryMiss = "";

    /** Begins at an exec. An {@code inline} script has no file whose loading would end the start. */
    public ProgramStartup(String executable, boolean node, boolean inline) {
        this.executable = executable;
        this.node = node;
        this.runtime = node;
        this.inline = inline;
    }

    /** Returns the state of a process that goes on with its parent's program. */
    public ProgramStartup forked() {
        ProgramStartup child = new ProgramStartup(executable, node, inline);
        child.over = true;
        return child;
    }

    public boolean isNode() {
        return node;
    }

    public boolean isOver() {
        return over;
    }

    public void end() {
        over = true;
    }

    /** Notes the probe for io_uring with which libuv starts, which tells Node when a script's first line started it. */
    public void probed() {
        node = true;
        runtime = true;
    }

    /** Returns whether a read or inspection belongs to the start, and ends the start at the first that does not. */
    public boolean absorbs(String path, boolean missed, boolean inspection, String directory) {
        runtime |= path.equals(GO_SIGNATURE);
        if (isLoader(path, missed, inspection) || (inspection && path.equals(directory)) || isRuntime(path)) {
            return true;
        }
        // Node starts with the files that its options name, such as extra certificates, and with whatever system
        // files another release likes.
        boolean system = SearchMisses.isSystem(path)
                || Paths.isWithinAny(path, "/proc", "/sys", "/etc", "/dev", "/.behaviorlock");
        over = !(node && (!cgroupRead || (system && !inline))) || NodeConventions.isScript(path);
        return false;
    }

    private boolean isLoader(String path, boolean missed, boolean inspection) {
        if (SearchMisses.isLibrary(path) && !path.startsWith("/etc/") && (missed || SearchMisses.isSystem(path))) {
            lastLibraryMiss = missed ? path : "";
            return !Paths.isHidden(path) || Paths.name(Paths.parent(path)).equals("lib") || path.contains("/lib/");
        }
        return ANY_PROGRAM.contains(path)
                || path.equals(GO_SIGNATURE)
                || (inspection
                        && path.equals(Paths.parent(lastLibraryMiss))
                        && (!Paths.isHidden(path) || path.contains("/lib")))
                || path.startsWith("/etc/ld-musl-")
                || Paths.isWithinAny(path, "/usr/lib/locale", "/usr/share/locale")
                || (SearchMisses.isSystem(path) && path.contains("/gconv/"));
    }

    private boolean isRuntime(String path) {
        if (Paths.name(path).startsWith("openssl") && path.endsWith(".cnf") && !Paths.isHidden(path)) {
            return true;
        }
        if (runtime && path.equals(CGROUP)) {
            boolean again = cgroupRead;
            cgroupRead = true;
            return !(again && inline);
        }
        return runtime
                && (RUNTIME.contains(path)
                        || path.equals(executable)
                        || Paths.isWithinAny(path, "/sys/fs/cgroup", "/sys/devices/system/cpu"));
    }
}
