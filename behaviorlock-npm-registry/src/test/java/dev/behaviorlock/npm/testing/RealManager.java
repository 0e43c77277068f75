package dev.behaviorlock.npm.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The real package managers as oracles. Each is installed on first use, from its makers' package, into the build's
 * {@code target/managers}, beside a Node from conda-forge that is new enough for all. So their tests are tagged
 * {@code registry}.
 */
public enum RealManager {
    NPM_11("npm", "11.19.1", "bin/npm-cli.js", "package-lock.json"),
    NPM_12("npm", "12.2.3", "bin/npm-cli.js", "package-lock.json"),
    PNPM_8("pnpm", "8.15.9", "bin/pnpm.cjs", "pnpm-lock.yaml"),
    PNPM_9("pnpm", "9.15.9", "bin/pnpm.cjs", "pnpm-lock.yaml"),
    PNPM_10_9("pnpm", "10.9.0", "bin/pnpm.cjs", "pnpm-lock.yaml"),
    PNPM_10_19("pnpm", "10.19.0", "bin/pnpm.cjs", "pnpm-lock.yaml"),
    PNPM_10("pnpm", "10.34.10", "bin/pnpm.cjs", "pnpm-lock.yaml"),
    PNPM_11("pnpm", "11.29.1", "bin/pnpm.mjs", "pnpm-lock.yaml"),
    PNPM_12(
            "@pnpm/exe.linux-" + (System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x64"),
            "12.30.1",
            "pnpm",
            "pnpm-lock.yaml"),
    YARN_1("yarn", "1.22.22", "bin/yarn.js", "yarn.lock"),
    YARN_4("@yarnpkg/cli-dist", "4.19.0", "bin/yarn.js", "yarn.lock"),
    BUN(
            "@oven/bun-linux-" + (System.getProperty("os.arch").equals("aarch64") ? "aarch64" : "x64"),
            "1.5.0",
            "bin/bun",
            "bun.lock");

    /** The newest release of each line that writes lockfiles today. */
    public static final List<RealManager> CURRENT = List.of(NPM_11, NPM_12, PNPM_10, PNPM_12, YARN_1, YARN_4, BUN);

    private static final Path TOOLS =
            Path.of("../target/managers").toAbsolutePath().normalize();

    private final String name;
    private final String version;
    private final String program;
    private final String lockfile;

    /** How a command ended, with both of its streams. */
    public record Ending(int exitCode, String output) {
        public Ending requireSuccess() {
            assertEquals(0, exitCode, output);
            return this;
        }
    }

    RealManager(String name, String version, String program, String lockfile) {
        this.name = name;
        this.version = version;
        this.program = program;
        this.lockfile = lockfile;
    }

    public String lockfile() {
        return lockfile;
    }

    /**
     * Runs it in a project below a home directory, with a test's registry. Fixtures' scripts may run, so it is inside
     * bubblewrap, where only that home is writable.
     */
    public Ending run(Path home, Path project, TestRegistry registry, String... arguments) {
        return run(home, project, registry, Map.of(), arguments);
    }

    /** Does the same with further environment variables. */
    public Ending run(
            Path home, Path project, TestRegistry registry, Map<String, String> variables, String... arguments) {
        Path node = node();
        List<String> command =
                new ArrayList<>(List.of("bwrap", "--die-with-parent", "--unshare-pid", "--ro-bind", "/", "/"));
        command.addAll(List.of("--dev", "/dev", "--proc", "/proc", "--bind", home.toString(), home.toString()));
        if (program.endsWith("js")) {
            command.add(node.resolve("node").toString());
        }
        command.add(installed().toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(project.toFile());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        node + ":/usr/bin:/bin",
                        "HOME",
                        home.toString(),
                        "XDG_RUNTIME_DIR",
                        home.toString(),
                        "TMPDIR",
                        home.toString(),
                        "npm_config_registry",
                        registry.url(),
                        "npm_config_audit",
                        "false",
                        "npm_config_update_notifier",
                        "false",
                        "pnpm_config_registry",
                        registry.url(),
                        "pnpm_config_update_notifier",
                        "false"));
        if (this == YARN_4) {
            builder.environment()
                    .putAll(Map.of(
                            "YARN_NPM_REGISTRY_SERVER", registry.url(),
                            "YARN_UNSAFE_HTTP_WHITELIST", "127.0.0.1",
                            "YARN_ENABLE_TELEMETRY", "false"));
        } else if (this == YARN_1) {
            builder.environment()
                    .putAll(Map.of("YARN_REGISTRY", registry.url(), "YARN_DISABLE_SELF_UPDATE_CHECK", "true"));
        }
        builder.environment().putAll(variables);
        return finish(builder);
    }

    private Path installed() {
        Path prefix = TOOLS.resolve(name().toLowerCase(Locale.ROOT) + "-" + version);
        install(
                prefix,
                "npm",
                "install",
                "--ignore-scripts",
                "--no-audit",
                "--no-fund",
                "--prefix",
                prefix.toString(),
                name + "@" + version);
        return prefix.resolve("node_modules").resolve(name).resolve(program);
    }

    private static Path node() {
        Path prefix = TOOLS.resolve("node-24");
        install(
                prefix,
                "micromamba",
                "create",
                "--quiet",
                "--yes",
                "--prefix",
                prefix.toString(),
                "--channel",
                "conda-forge",
                "nodejs=24");
        return prefix.resolve("bin");
    }

    private static synchronized void install(Path prefix, String... command) {
        Path done = prefix.resolve("installed");
        if (!Files.exists(done)) {
            try {
                Ending ending = finish(new ProcessBuilder(command));
                Prerequisites.require(ending.exitCode() == 0, "cannot install " + prefix + ": " + ending.output());
                Files.createFile(done);
            } catch (IOException | UncheckedIOException e) {
                Prerequisites.missing("cannot install " + prefix + ": " + e);
            }
        }
    }

    /** Runs any command to its end. */
    public static Ending finish(ProcessBuilder builder) {
        try {
            Path log = Files.createTempFile("manager", ".log");
            Process process = builder.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                assertTrue(process.waitFor(10, TimeUnit.MINUTES), () -> builder.command() + " did not finish");
                return new Ending(process.exitValue(), new String(Files.readAllBytes(log), StandardCharsets.UTF_8));
            } finally {
                process.destroyForcibly();
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw Futures.interrupted(e);
        }
    }
}
