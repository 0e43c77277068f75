package dev.behaviorlock.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.SigningKey;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The verb from a user's side, and in a JVM of its own for what depends on the environment and on the packaging. */
@Timeout(300)
class QuarantineVerbTest {
    private static final String NEW_FILE =
            "diff --git a/%1$s b/%1$s\nnew file mode 100644\n--- /dev/null\n+++ b/%1$s\n@@ -0,0 +1 @@\n+%2$s\n";

    @TempDir
    Path temp;

    private Invocation exec(Map<String, String> variables, Object... command) throws Exception {
        Path errors = temp.resolve("errors");
        ProcessBuilder builder =
                new ProcessBuilder(Stream.of(command).map(String::valueOf).toList());
        builder.environment().putAll(variables);
        Process process =
                builder.directory(temp.toFile()).redirectError(errors.toFile()).start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Invocation(process.waitFor(), out, Files.readString(errors));
    }

    private static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    @Test
    void signsAResultAndVerifiesOnlyTheExpectedOne() throws Exception {
        String script =
                "git init -q repo && cd repo && git -c user.name=t -c user.email=t@t.invalid commit -q --allow-empty -m x"
                        + " && git rev-parse HEAD";
        String base = exec(Map.of("GIT_CONFIG_GLOBAL", "/dev/null"), "sh", "-c", script)
                .exits(0)
                .out()
                .strip();
        Path repo = temp.resolve("repo");
        Path patch = Files.writeString(temp.resolve("a.patch"), NEW_FILE.formatted("a.js", "1"));
        Path result = temp.resolve("result.json");
        Path bundle = temp.resolve("bundle");
        Path trusted = temp.resolve("key.pub");
        SigningKey.generateEd25519(temp.resolve("key"), trusted);
        Function<List<Object>, Invocation> apply = more -> Invocation.run(
                temp,
                Stream.concat(
                                Stream.of(
                                        "quarantine",
                                        "patch-apply/v1",
                                        "--repo",
                                        repo,
                                        "--base",
                                        "HEAD",
                                        "--patch",
                                        patch),
                                more.stream())
                        .toArray());

        assertEquals(
                "failed",
                apply.apply(List.of("--head", base))
                        .exits(1)
                        .json()
                        .get("status")
                        .asString());
        assertTrue(apply.apply(List.of("--patch-sha256", "A".repeat(64)))
                .exits(2)
                .err()
                .contains("patch-digest-mismatch"));
        apply.apply(List.of("--patch-sha256", "abc")).refuses("64 digits");
        apply.apply(List.of("--output", result)).exits(0).prints("patch-apply/v1 passed");
        Invocation.run(temp, "sign", "--key", temp.resolve("key"), "--output", bundle, result)
                .exits(0);

        Invocation.run(
                        temp,
                        "verify",
                        "--key",
                        trusted,
                        "--repo",
                        repo.resolve("."),
                        "--base",
                        base,
                        "--patch",
                        patch,
                        bundle)
                .exits(0)
                .prints("claims status: passed");
        Invocation.run(temp, "verify", "--key", trusted, "--repo", temp, bundle).refuses("its repository is");
        Invocation.run(temp, "verify", "--key", trusted, "--base", "1".repeat(40), bundle)
                .refuses("its base is");
        Invocation.run(temp, "verify", "--key", trusted, "--head", base, bundle).refuses("claims no head");
        Invocation.run(temp, "verify", "--key", trusted, "--patch", result, bundle)
                .refuses("its patch is");
    }

    @Test
    void theCallersTokensAndTheEvidenceAreOutOfReach() throws Exception {
        String token = "made-up-" + UUID.randomUUID();
        Path home = Files.createDirectory(temp.resolve("home"));
        Path npmrc = Files.writeString(home.resolve(".npmrc"), token);
        Path output = Files.createDirectory(temp.resolve("out"));
        String probe = """
                const fs = require('node:fs'); console.log(JSON.stringify(process.env));
                for (const file of ['%s', '%s', process.env.HOME + '/.npmrc', '/proc/self/environ']) {
                  try { console.log(fs.readFileSync(file, 'utf8')); } catch (error) { console.log(error.code, file); }
                }""".formatted(npmrc, output);
        Files.writeString(temp.resolve("a.patch"), NEW_FILE.formatted("a.test.js", probe.replace('\n', ' ')));
        Files.createDirectory(temp.resolve("tree"));

        exec(
                        Map.of(
                                "HOME",
                                home.toString(),
                                "GITHUB_TOKEN",
                                token,
                                "NPM_TOKEN",
                                token,
                                "OWN_SETTING",
                                token),
                        java(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "quarantine",
                        "node-test/v1",
                        "--tree",
                        "tree",
                        "--patch",
                        "a.patch",
                        "--output",
                        "out/r.json")
                .exits(1);

        String printed = Files.readString(output.resolve("r.json.patched-stdout"));
        for (String part : List.of("GITHUB_TOKEN", "ENOENT " + npmrc, "ENOENT " + output)) {
            assertTrue(printed.contains(part), printed);
        }
        try (Stream<Path> files = Files.list(output)) {
            for (Path file : files.toList()) {
                assertFalse(Files.readString(file, ISO_8859_1).contains(token), file.toString());
            }
        }
    }

    /** Under {@code mvn package} our other modules are the jars that ship. Directories of classes are packed here. */
    private List<String> jars() {
        List<String> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (entry.endsWith("/classes")) {
                String jar = temp.resolve("module" + jars.size() + ".jar").toString();
                assertEquals(
                        0,
                        ToolProvider.findFirst("jar")
                                .orElseThrow()
                                .run(System.out, System.err, "-c0f", jar, "-C", entry, "."));
                jars.add(jar);
            } else if (entry.endsWith(".jar")
                    && !entry.matches(".*(junit|jqwik|archunit|networknt|-tck|-tests\\.jar|/tools/jackson/).*")) {
                jars.add(entry);
            }
        }
        return jars;
    }

    @ParameterizedTest
    @CsvSource({"-cp, dev.behaviorlock.cli.Main", "-p, --module=dev.behaviorlock.cli/dev.behaviorlock.cli.Main"})
    void theJarsOpenFilesNativelyOrNotAtAll(String pathOption, String main) throws Exception {
        List<String> jars = jars();
        String whole = String.join(File.pathSeparator, jars);
        String withoutLibrary = jars.stream()
                .filter(jar -> !jar.endsWith("-native.jar"))
                .collect(Collectors.joining(File.pathSeparator));
        Files.writeString(Files.createDirectory(temp.resolve("tree")).resolve("a.js"), "require('./a')");
        exec(Map.of(), "mkfifo", "pipe").exits(0);

        JsonValue graph = exec(
                        Map.of(), java(), pathOption, whole, main, "quarantine", "import-graph/v1", "--tree", "tree")
                .exits(0)
                .json();
        Invocation pipe =
                exec(Map.of(), java(), pathOption, whole, main, "quarantine", "table-stats/v1", "--file", "pipe");
        Invocation missing = exec(
                Map.of(),
                java(),
                pathOption,
                withoutLibrary,
                main,
                "quarantine",
                "table-stats/v1",
                "--file",
                "tree/a.js");

        assertEquals("jnr.posix.LinuxPOSIX", graph.get("fileAccess").asString());
        assertEquals(
                "[[\"a.js\"]]", new String(Json.canonical(graph.get("details").get("cycles")), UTF_8));
        // Java alone would wait for ever for a writer.
        assertTrue(pipe.exits(2).err().contains("input-special"), pipe.err());
        assertTrue(missing.exits(2).err().contains("native-unavailable"), missing.err());
    }
}
