package dev.behaviorlock.npm.managers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The real package managers, each from its makers' package. They know no registry but the test's own. */
enum RealManager {
    NPM_11("npm@11.19.1", "bin/npm-cli.js", "package-lock.json"),
    NPM_12("npm@12.2.3", "bin/npm-cli.js", "package-lock.json"),
    PNPM_10("pnpm@10.34.10", "bin/pnpm.cjs", "pnpm-lock.yaml"),
    PNPM_12("@pnpm/exe.linux-" + (isArm() ? "arm64" : "x64") + "@12.30.1", "pnpm", "pnpm-lock.yaml"),
    YARN_1("yarn@1.22.22", "bin/yarn.js", "yarn.lock"),
    YARN_4("@yarnpkg/cli-dist@4.19.0", "bin/yarn.js", "yarn.lock"),
    BUN("@oven/bun-linux-" + (isArm() ? "aarch64" : "x64") + "@1.5.0", "bin/bun", "bun.lock");

    private static final Path TOOLS =
            Path.of("../target/package-managers").toAbsolutePath().normalize();
    private static final Path NODE = TOOLS.resolve("node/bin");

    final String lockfile;

    private final String specifier;
    private final String program;

    RealManager(String specifier, String program, String lockfile) {
        this.specifier = specifier;
        this.program = program;
        this.lockfile = lockfile;
    }

    private static boolean isArm() {
        return System.getProperty("os.arch").equals("aarch64");
    }

    /** Installs them all, and the Node that npm 12 needs. */
    static void installTools() {
        if (!Files.exists(NODE.resolve("node"))) {
            Prerequisites.require(
                    run(new ProcessBuilder("sh", "-c", "command -v micromamba")).exitCode() == 0,
                    "micromamba is needed to install Node 24 from conda-forge");
            require(new ProcessBuilder(
                    "micromamba",
                    "create",
                    "-qy",
                    "-p",
                    NODE.getParent().toString(),
                    "-c",
                    "conda-forge",
                    "nodejs=24"));
        }
        for (RealManager manager : values()) {
            if (!Files.exists(manager.executable())) {
                require(new ProcessBuilder(
                        "npm",
                        "install",
                        "--ignore-scripts",
                        "--no-audit",
                        "--omit=optional",
                        "--prefix",
                        manager.prefix().toString(),
                        manager.specifier));
            }
        }
    }

    private Path prefix() {
        return TOOLS.resolve(specifier.replace('/', '_'));
    }

    private Path executable() {
        return prefix().resolve("node_modules/" + specifier.substring(0, specifier.lastIndexOf('@')) + "/" + program);
    }

    /** Returns the files that make it run every script, as it does in a project that has approved them. */
    Map<String, String> projectSettings() {
        return switch (this) {
            case PNPM_10, PNPM_12 ->
                Map.of("pnpm-workspace.yaml", "dangerouslyAllowAllBuilds: true\nupdateNotifier: false\n");
            case YARN_1 -> Map.of(".yarnrc", "disable-self-update-check true\n");
            case YARN_4 -> Map.of(".yarnrc.yml", "nodeLinker: node-modules\nenableScripts: true\n", "yarn.lock", "");
            default -> Map.of();
        };
    }

    /** Installs as a developer does, letting the manager bring the lockfile up to date. */
    Result install(Path project, Path home, String registry, Map<String, String> more) {
        List<String> command = new ArrayList<>(List.of(executable().toString(), "install"));
        if (program.endsWith("js")) {
            command.add(0, NODE.resolve("node").toString());
        }
        command.addAll(
                switch (this) {
                    case NPM_11 -> List.of("--no-audit", "--no-fund", "--no-update-notifier");
                    case NPM_12 ->
                        List.of("--no-audit", "--no-fund", "--no-update-notifier", "--dangerously-allow-all-scripts");
                    case YARN_1 -> List.of("--non-interactive", "--registry", registry);
                    default -> List.of();
                });
        ProcessBuilder builder = new ProcessBuilder(command).directory(project.toFile());
        Map<String, String> environment = builder.environment();
        environment.clear();
        environment.put("PATH", NODE + ":/usr/bin:/bin");
        environment.put("HOME", home.toString());
        environment.put("TMPDIR", home.toString());
        environment.put("NODE_COMPILE_CACHE", TOOLS.resolve("compiled").toString());
        environment.put("npm_config_registry", registry);
        environment.put("pnpm_config_registry", registry);
        if (this == YARN_1) {
            // Under root its cache is the whole machine's, and installs that run at once spoil it for each other.
            environment.put("YARN_CACHE_FOLDER", home.resolve("yarn-cache").toString());
        } else if (this == YARN_4) {
            environment.put("YARN_NPM_REGISTRY_SERVER", registry.replaceFirst("/$", ""));
            environment.put("YARN_UNSAFE_HTTP_WHITELIST", "127.0.0.1");
            environment.put("YARN_ENABLE_TELEMETRY", "false");
        }
        environment.putAll(more);
        return run(builder);
    }

    record Result(int exitCode, String output) {}

    private static void require(ProcessBuilder builder) {
        Result result = run(builder);
        assertEquals(0, result.exitCode(), result.output());
    }

    static Result run(ProcessBuilder builder) {
        try {
            Path log = Files.createTempFile("manager", ".log");
            Process process = builder.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                assertTrue(process.waitFor(10, TimeUnit.MINUTES), builder.command() + " did not finish");
                return new Result(process.exitValue(), Files.readString(log, StandardCharsets.ISO_8859_1));
            } finally {
                process.destroyForcibly();
                Files.delete(log);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
