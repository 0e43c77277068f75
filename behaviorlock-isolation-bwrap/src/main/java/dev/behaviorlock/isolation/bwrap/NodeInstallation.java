package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.isolation.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The host's Node and npm. One outside {@code /usr} may share its prefix with anything, a home directory included, so
 * only its own files are mounted, and at a place that does not name the user.
 *
 * @param mounts what to mount, by its path in the sandbox
 * @param links the links to make, by their paths in the sandbox
 */
record NodeInstallation(Map<String, Tool> tools, Map<String, Path> mounts, Map<String, String> links) {
    static final String PREFIX = "/opt/node";
    static final NodeInstallation NONE = new NodeInstallation(Map.of(), Map.of(), Map.of());

    private static final String NPM = "lib/node_modules/npm";
    private static final String NPM_CLI = "bin/npm-cli.js";

    /** Returns the installation that a command starts, which may be a version manager's shim. */
    static NodeInstallation behind(Path command) throws IOException {
        Path node = Programs.nodeBehind(command);
        String version = Programs.version(
                Programs.output(Programs.command(node.toString(), "--version").start()));
        Path prefix = node.resolve("../..").normalize();
        Map<String, Tool> tools = new LinkedHashMap<>();
        Map<String, Path> mounts = new LinkedHashMap<>();
        Map<String, String> links = new LinkedHashMap<>();
        boolean system = MountArguments.isShown(node) && Programs.SYSTEM.contains(String.valueOf(node.getParent()));
        tools.put("node", new Tool(system ? node.toString() : PREFIX + "/bin/node", version));
        if (!system) {
            mounts.put(PREFIX + "/bin/node", node);
            if (Files.isDirectory(prefix.resolve("include/node"))) {
                mounts.put(
                        PREFIX + "/include/node", prefix.resolve("include/node").toRealPath());
            }
            for (Path library : Programs.librariesOf(node)) {
                if (library.startsWith(prefix) && !library.startsWith("/lib") && !library.startsWith("/usr/lib")) {
                    mounts.put(PREFIX + "/" + prefix.relativize(library), library.toRealPath());
                }
            }
        }
        Path npm = npm(prefix);
        if (npm != null && system && MountArguments.isShown(npm)) {
            tools.put("npm", new Tool(npm.resolve(NPM_CLI).toString(), versionOf(npm)));
        } else if (npm != null) {
            tools.put("npm", new Tool(PREFIX + "/" + NPM + "/" + NPM_CLI, versionOf(npm)));
            mounts.put(PREFIX + "/" + NPM, npm);
            links.put(PREFIX + "/bin/npm", "../" + NPM + "/" + NPM_CLI);
            links.put(PREFIX + "/bin/npx", "../" + NPM + "/bin/npx-cli.js");
        }
        return new NodeInstallation(tools, mounts, links);
    }

    private static @Nullable Path npm(Path prefix) throws IOException {
        if (Files.isRegularFile(prefix.resolve(NPM).resolve(NPM_CLI))) {
            return prefix.resolve(NPM).toRealPath();
        }
        Optional<Path> command = Programs.find("npm", Programs.searchPath(), Programs.SYSTEM);
        Path script = command.isEmpty() ? null : command.get().toRealPath();
        return script != null && script.endsWith(NPM_CLI)
                ? script.resolve("../..").normalize()
                : null;
    }

    private static String versionOf(Path npm) throws IOException {
        JsonValue manifest =
                Json.readLastKeyWins(Files.readAllBytes(npm.resolve("package.json")), "npm's package.json");
        return manifest.find("version").map(JsonValue::asString).orElse("");
    }
}
