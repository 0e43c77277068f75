package dev.behaviorlock.npm.config;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.io.SearchPath;
import dev.behaviorlock.common.concurrent.Futures;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The npm on the user's {@code PATH}, as the source of built-in settings and defaults. */
final class NpmInstallation {
    /** Where npm defines its settings: since 9.7, the same as Debian lays it out, and from 7 to 9.6. */
    private static final List<String> DEFINITIONS = List.of(
            "node_modules/@npmcli/config/lib/definitions/definitions.js",
            "../@npmcli/config/lib/definitions/definitions.js",
            "lib/utils/config/definitions.js");

    private static final int QUESTION_SECONDS = 60;

    private final Map<String, String> environment;
    private final List<String> searchPath;
    private final @Nullable Path launcher;
    private final @Nullable Path root;
    private final @Nullable Path prefix;
    private @Nullable String defaultRegistry;

    NpmInstallation(Map<String, String> environment) {
        this.environment = environment;
        this.searchPath = SearchPath.of(environment);
        this.launcher = onPath("npm");
        Path node = onPath("node");
        this.prefix = twoAbove(node);
        Path found = twoAbove(launcher);
        if (!isRoot(found) && launcher != null) {
            found = launcher.resolveSibling("node_modules/npm");
        }
        this.root = isRoot(found) ? found : null;
    }

    boolean isPresent() {
        return launcher != null;
    }

    @Nullable
    Path builtinConfig() {
        return root == null ? null : root.resolve("npmrc");
    }

    /** Returns the directory that Node is installed under, which is npm's default prefix. */
    @Nullable
    Path prefix() {
        return prefix;
    }

    synchronized String defaultRegistry() {
        if (defaultRegistry == null) {
            String defined = definedRegistry();
            defaultRegistry = defined != null ? defined : askedRegistry();
        }
        return defaultRegistry;
    }

    private @Nullable String definedRegistry() {
        if (root == null) {
            return null;
        }
        for (String file : DEFINITIONS) {
            String source;
            try {
                source = Files.readString(root.resolve(file), StandardCharsets.ISO_8859_1);
            } catch (IOException e) {
                continue;
            }
            String opening = "'registry', {";
            int definition = source.indexOf(opening);
            int start = definition < 0 ? -1 : source.indexOf('\'', definition + opening.length());
            if (start > 0
                    && source.substring(definition + opening.length(), start)
                            .strip()
                            .equals("default:")) {
                return source.substring(start + 1, source.indexOf('\'', start + 1));
            }
        }
        return null;
    }

    /** A version manager's shim hides npm's files. Global mode keeps any project's .npmrc out of the answer. */
    private String askedRegistry() {
        String remedy = "; set npm_config_registry, or put registry= in ~/.npmrc";
        if (launcher == null) {
            throw new BehaviorLockException("no registry is configured and npm is not on the PATH" + remedy);
        }
        ProcessBuilder builder = new ProcessBuilder(
                        launcher.toString(), "config", "get", "registry", "--global", "--no-update-notifier")
                .directory(launcher.resolveSibling(".").toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().put("PATH", String.join(File.pathSeparator, searchPath));
        try {
            Process npm = builder.start();
            try {
                npm.getOutputStream().close();
                if (npm.waitFor(QUESTION_SECONDS, TimeUnit.SECONDS) && npm.exitValue() == 0) {
                    return new String(npm.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
                }
            } finally {
                npm.destroyForcibly();
            }
            throw new BehaviorLockException("no registry is configured and npm did not name its default" + remedy);
        } catch (IOException e) {
            throw new BehaviorLockException("no registry is configured and npm could not be started" + remedy, e);
        } catch (InterruptedException e) {
            throw Futures.interrupted(e);
        }
    }

    private @Nullable Path onPath(String program) {
        for (String directory : searchPath) {
            Path candidate = Path.of(directory, program);
            if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
                return candidate;
            }
        }
        return null;
    }

    private static boolean isRoot(@Nullable Path directory) {
        return directory != null && Files.isRegularFile(directory.resolve("bin/npm-cli.js"));
    }

    private static @Nullable Path twoAbove(@Nullable Path program) {
        try {
            Path directory = program == null ? null : program.toRealPath().getParent();
            return directory == null ? null : directory.getParent();
        } catch (IOException e) {
            return null;
        }
    }
}
