package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.trace.fold.NodeConventions;
import dev.behaviorlock.trace.fold.Roots;
import dev.behaviorlock.trace.fold.SearchMisses;
import dev.behaviorlock.trace.state.Paths;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the sandbox's own npm does merely by starting: it loads some 900 files of its installation, asks which CI system
 * it is on, reads its configuration and opens a log. All that belongs to the behavior which says that npm was started.
 */
final class NpmStart {
    /** The commands that neither print the credential in an {@code .npmrc} nor send it to a registry. */
    private static final Set<String> LOCAL_COMMANDS =
            Set.copyOf(Resources.words(NpmStart.class.getResourceAsStream("local-npm-commands.txt")));

    /** Any other option may take the next word as its value, which would then be mistaken for the command. */
    private static final Pattern WHOLE_OPTION = Pattern.compile("-[gsq]|--(?:global|silent|quiet|json)|--[\\w-]+=.+");

    private static final Set<String> CONFIGURATION =
            Set.of(Roots.HOME + "/.npmrc", NodeConventions.PROJECT_CONFIGURATION);
    private static final String CACHE = Roots.HOME + "/.npm";
    private static final Pattern LOG =
            Pattern.compile(Pattern.quote(CACHE) + "/_logs(?:/[0-9T_Z-]+-debug-[0-9]+\\.log)?");

    /** The directory that holds npm and, on Debian, its dependencies. Package code cannot write there. */
    private final String modules;

    private final Set<String> unread = new HashSet<>();
    private boolean loadedConfigurationReader;
    private boolean foreign;

    private NpmStart(String modules, boolean local) {
        this.modules = modules;
        if (local) {
            unread.addAll(CONFIGURATION);
        }
    }

    /**
     * Returns the start of a Node process, if its script is npm or a tool that comes with npm.
     *
     * @param arguments those after the script
     */
    static @Nullable NpmStart of(Capture capture, String script, List<String> arguments) {
        Toolchain toolchain = capture.toolchain().orElse(null);
        Tool npm = toolchain == null ? null : toolchain.tools().get("npm");
        if (toolchain == null || npm == null || !SearchMisses.isSystem(npm.path())) {
            return null;
        }
        String installation = Paths.parent(Paths.parent(npm.path()));
        String command = toolchain.searchPath().contains(Paths.parent(script)) ? Paths.name(script) : "";
        boolean isNpm = command.equals("npm") || script.equals(npm.path());
        if (!isNpm && !command.equals("npx") && !LinuxPaths.isWithin(script, installation)) {
            return null;
        }
        boolean local = isNpm
                && arguments.stream()
                        .filter(argument -> !WHOLE_OPTION.matcher(argument).matches())
                        .findFirst()
                        .filter(LOCAL_COMMANDS::contains)
                        .isPresent();
        return new NpmStart(Paths.parent(installation), local);
    }

    /**
     * Returns whether an act on a file belongs to the start.
     *
     * @param named the path under its root
     */
    boolean absorbs(ActKind act, String path, String named, boolean missed) {
        if (act.looks() && LinuxPaths.isWithin(path, modules)) {
            loadedConfigurationReader |= path.contains("/@npmcli/config/");
            return true;
        }
        if (CONFIGURATION.contains(named)) {
            return act.is(ActKind.READ) && loadedConfigurationReader && !foreign && unread.remove(named);
        }
        if (LOG.matcher(named).matches() || named.equals(CACHE)) {
            return !foreign
                    && (act.looks() || act.is(ActKind.MKDIR) || act.is(ActKind.WRITE) || act.is(ActKind.DELETE));
        }
        // A script that NODE_OPTIONS preloads runs under npm's name. From then on, nothing is put down to npm.
        foreign |= act.is(ActKind.READ)
                && !missed
                && !loadedConfigurationReader
                && !SearchMisses.isSystem(path)
                && !Paths.isWithinAny(path, FileAccesses.OURS, "/proc", "/sys", "/etc", "/dev")
                && !Paths.name(path).equals("package.json");
        return false;
    }

    /** Returns whether reading a variable, or listing them all, belongs to the start. A setting can make npm read any secret. */
    boolean absorbsVariable(String name) {
        return !foreign && !Sequences.isSource(ActKind.READ_VARIABLE, name.toUpperCase(Locale.ROOT));
    }
}
