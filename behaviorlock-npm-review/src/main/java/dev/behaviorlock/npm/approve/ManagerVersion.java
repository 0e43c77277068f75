package dev.behaviorlock.npm.approve;

import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.project.InstallSettings;
import dev.behaviorlock.npm.tree.Versions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The release of npm or pnpm that installs a project. Nothing is run to find it.
 *
 * @param source where it was found, for messages
 */
record ManagerVersion(String name, String version, String source) {
    static final Pattern EXACT = Pattern.compile("(\\w+)@v?(\\d+\\.\\d+\\.\\d+)(?:[-+].*)?");

    /** Asks the project's package.json, then what the last install left in node_modules, then the PATH. */
    static Optional<ManagerVersion> find(
            String name, InstallSettings settings, Path project, Map<String, String> environment) {
        Path installed = project.resolve("node_modules/.modules.yaml");
        Supplier<String> lastUsed = () -> firstMatch(installed, "(?m)^\\s*\"?packageManager\"?: \"?([^\"\\s]+)");
        return of(name, settings.pinnedManager(), "package.json")
                .or(() -> of(name, lastUsed.get(), "node_modules"))
                .or(() -> onPath(name, environment.getOrDefault("PATH", "")));
    }

    private static Optional<ManagerVersion> of(String name, String id, String source) {
        Matcher exact = EXACT.matcher(id);
        return exact.matches() && exact.group(1).equals(name)
                ? Optional.of(new ManagerVersion(name, exact.group(2), source))
                : Optional.empty();
    }

    /** The command is a link into the manager's package, unless it is a version switcher such as Corepack. */
    private static Optional<ManagerVersion> onPath(String name, String path) {
        for (String directory : path.split(File.pathSeparator, -1)) {
            Path command = Path.of(directory, name);
            if (command.isAbsolute() && Files.isExecutable(command)) {
                Path manifest = FileException.attempt("read", command, command::toRealPath)
                        .resolveSibling("../package.json");
                String id = firstMatch(manifest, "\"name\": *\"(.*?)\"") + "@"
                        + firstMatch(manifest, "\"version\": *\"(.*?)\"");
                return of(name, id, command.toString());
            }
        }
        return Optional.empty();
    }

    private static String firstMatch(Path file, String pattern) {
        String text = Files.isRegularFile(file) ? TextFiles.decode(RegularFiles.read(file, Lockfile.MAX_BYTES)) : "";
        Matcher found = Pattern.compile(pattern).matcher(text);
        return found.find() ? found.group(1) : "";
    }

    boolean isBefore(String other) {
        return Versions.compare(version, other) < 0;
    }

    @Override
    public String toString() {
        return name + " " + version + " (from " + source + ")";
    }
}
