package dev.behaviorlock.npm.config;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.io.SearchPath;
import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.npm.tarball.DownloadCache;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The npm on the user's {@code PATH}, as the source of built-in settings and defaults. */
final class NpmInstallation {
    private static final String ANSWERS = "npm-defaults-1";

    /** Starting npm takes a third of a second, and a program may open many sessions. */
    private static final Map<String, String> ANSWERED = new ConcurrentHashMap<>();

    private static final int QUESTION_SECONDS = 60;

    private final Map<String, String> environment;
    private final List<String> searchPath;
    private final @Nullable Path launcher;
    private final @Nullable Path root;
    private final @Nullable Path prefix;
    private final @Nullable DownloadCache cache;
    private @Nullable String defaultRegistry;
    private boolean unanswered;

    NpmInstallation(Map<String, String> environment, @Nullable DownloadCache cache) {
        this.cache = cache;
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
            // A version manager's shim hides npm's files, so its answer includes settings that we cannot find, and is
            // not kept.
            defaultRegistry =
                    root == null ? ask(environment) : ANSWERED.computeIfAbsent(identity(root), this::cachedOrAsked);
        }
        return defaultRegistry;
    }

    /** Returns the default, or nothing where there is no npm that works. */
    synchronized String defaultRegistryIfKnown() {
        Optional<String> answer = unanswered ? Optional.empty() : Futures.unlessItFails(this::defaultRegistry);
        unanswered = answer.isEmpty();
        return answer.orElse("");
    }

    /** Changes when npm is replaced, or its built-in settings are. */
    private static String identity(Path root) {
        List<String> fields = new ArrayList<>(List.of(root.toString()));
        for (String name : List.of("package.json", "npmrc")) {
            File file = root.resolve(name).toFile();
            fields.add(file.length() + " " + file.lastModified());
        }
        return Sha256.ofFields(fields).hex();
    }

    private record CachedAnswer(String registry) {}

    private String cachedOrAsked(String key) {
        CachedAnswer cached = cache == null ? null : cache.read(ANSWERS, key, CachedAnswer.class);
        if (cached != null) {
            return cached.registry();
        }
        // With none of the user's settings, the answer depends on the installation alone.
        Map<String, String> bare = new HashMap<>(environment);
        bare.keySet().removeIf(name -> name.toLowerCase(Locale.ROOT).startsWith("npm_config_"));
        // No file can lie under /dev/null, so npm reads and writes nothing there.
        List.of("userconfig", "globalconfig", "cache")
                .forEach(name -> bare.put("npm_config_" + name, "/dev/null/" + name));
        String answer = ask(bare);
        if (cache != null) {
            try {
                cache.write(ANSWERS, key, new CachedAnswer(answer));
            } catch (BehaviorLockException e) {
                // A read-only cache serves an offline run, which then asks each time.
            }
        }
        return answer;
    }

    /** Global mode keeps any project's .npmrc out of the answer. */
    private String ask(Map<String, String> variables) {
        String remedy = "; set npm_config_registry, or put registry= in ~/.npmrc";
        if (launcher == null) {
            throw new BehaviorLockException("no registry is configured and npm is not on the PATH" + remedy);
        }
        ProcessBuilder builder = new ProcessBuilder(
                        launcher.toString(), "config", "get", "registry", "--global", "--no-update-notifier")
                .directory(launcher.resolveSibling(".").toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(variables);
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
