package dev.behaviorlock.npm.plan;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.tree.Platforms;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables that npm gives an install script. */
final class ScriptEnvironment {
    /** Linux refuses to start a program with a longer variable. */
    private static final int MAX_VARIABLE_BYTES = 128 * 1024;

    private final Toolchain toolchain;
    private final Map<String, String> shared = new HashMap<>();
    private final String gypDirectory;

    ScriptEnvironment(Toolchain toolchain) {
        this.toolchain = toolchain;
        Tool node = Tools.require(toolchain, "node");
        Tool npm = Tools.require(toolchain, "npm");
        String prefix = parent(parent(node.path()));
        String npmModules = parent(parent(npm.path())) + "/node_modules";
        gypDirectory = npmModules + "/@npmcli/run-script/lib/node-gyp-bin";
        shared.put("COLOR", "0");
        shared.put("EDITOR", "vi");
        shared.put("INIT_CWD", Workload.WORK);
        shared.put("NODE", node.path());
        shared.put("npm_command", "install");
        shared.put("npm_execpath", npm.path());
        shared.put("npm_node_execpath", node.path());
        shared.put("npm_config_cache", Workload.HOME + "/.npm");
        shared.put("npm_config_global_prefix", prefix);
        shared.put("npm_config_globalconfig", prefix + "/etc/npmrc");
        shared.put("npm_config_init_module", Workload.HOME + "/.npm-init.js");
        shared.put("npm_config_local_prefix", Workload.WORK);
        shared.put("npm_config_node_gyp", npmModules + "/node-gyp/bin/node-gyp.js");
        // Without it node-gyp would try to download Node's headers, and no compile would be observed.
        shared.put("npm_config_nodedir", prefix);
        shared.put("npm_config_noproxy", "");
        shared.put("npm_config_npm_version", npm.version());
        shared.put("npm_config_prefix", prefix);
        shared.put(
                "npm_config_user_agent",
                "npm/%s node/v%s linux %s workspaces/false ci/github-actions"
                        .formatted(
                                npm.version(), node.version(), Platforms.nodeArchitecture(toolchain.architecture())));
        shared.put("npm_config_userconfig", Workload.HOME + "/.npmrc");
    }

    Map<String, String> of(TreePackage owner, String event, String command) {
        Map<String, String> variables = new HashMap<>(shared);
        Manifest manifest = owner.manifest();
        for (String field : List.of("name", "version", "config", "engines")) {
            if (manifest.fields().containsKey(field)) {
                flatten("npm_package_" + field, manifest.fields().get(field), variables);
            }
        }
        flatten("npm_package_bin", manifest.bins(), variables);
        String directory = TreeWorkload.directory(owner);
        variables.put("npm_lifecycle_event", event);
        variables.put("npm_lifecycle_script", command);
        variables.put("npm_package_json", directory + "/package.json");
        variables.put("npm_package_integrity", owner.integrity());
        variables.put("npm_package_optional", owner.optional() ? "true" : "");
        // The real address would name the user's registry.
        variables.put("npm_package_resolved", "null");
        List.of("dev", "dev_optional", "peer").forEach(flag -> variables.put("npm_package_" + flag, ""));
        variables.put("PATH", path(directory));
        variables.forEach((name, value) -> requirePassable(owner, name, value));
        return variables;
    }

    private static void requirePassable(TreePackage owner, String name, String value) {
        String entry = name + "=" + value;
        if (name.indexOf('=') >= 0
                || entry.indexOf(0) >= 0
                || entry.getBytes(StandardCharsets.UTF_8).length >= MAX_VARIABLE_BYTES) {
            throw new BehaviorLockException(
                    FailureReason.BAD_PACKAGE,
                    "%s@%s was not run: its package.json gives the variable %.80s a name or value that no process can have. Read that file."
                            .formatted(owner.name(), owner.version(), name));
        }
    }

    private String path(String directory) {
        List<String> path = new ArrayList<>();
        for (String above = directory; !above.isEmpty(); above = parent(above)) {
            path.add(above + "/node_modules/.bin");
        }
        path.add("/node_modules/.bin");
        path.add(gypDirectory);
        path.addAll(toolchain.searchPath());
        return String.join(":", path);
    }

    private static void flatten(String name, @Nullable Object value, Map<String, String> into) {
        if (value instanceof Map<?, ?> members) {
            members.forEach((key, member) -> flatten(name + "_" + key, member, into));
        } else if (value instanceof List<?> items) {
            for (int i = 0; i < items.size(); i++) {
                flatten(name + "_" + i, items.get(i), into);
            }
        } else {
            into.put(name, value == null || value.equals(false) ? "" : value.toString());
        }
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }
}
