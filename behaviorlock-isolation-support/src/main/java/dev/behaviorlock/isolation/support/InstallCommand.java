package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.text.Resources;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;

/** Tells how this Linux distribution installs packages. bubblewrap and strace have the same names in all of them. */
final class InstallCommand {
    static final Path OS_RELEASE = Path.of("/etc/os-release");

    /** By a word of the file's ID or ID_LIKE. A derived distribution names its parent there. */
    private static final Map<String, String> COMMANDS =
            Resources.table(InstallCommand.class.getResourceAsStream("install-commands.properties"));

    /** Returns a remedy for missing packages, whose names are separated by spaces. */
    static String remedy(String packages, Path osRelease) {
        return ProcessStatus.readOrEmpty(osRelease)
                .lines()
                .filter(line -> line.startsWith("ID=") || line.startsWith("ID_LIKE="))
                .flatMap(line -> Arrays.stream(line.split("\\W+", -1)))
                .map(COMMANDS::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(command -> "run 'sudo " + command + " " + packages + "'")
                .orElse("install these with your package manager: " + packages);
    }
}
