package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.common.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real updates from the configured registry. {@code benchmark/real-pairs} runs many more. */
@Tag("registry")
class RealPairsTest {
    /** The same as in the benchmark, so that no later release of a dependency is ever run. */
    private static final String BEFORE = "2025-06-01";

    @TempDir
    static Path cache;

    private static Invocation diff(String older, String newer, String... options) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("XDG_CACHE_HOME", cache.toString());
        List<String> phase =
                List.of(options).contains("--phase") || List.of(options).contains("--deep")
                        ? List.of()
                        : List.of("--phase", "lifecycle");
        return Invocation.run(
                environment,
                false,
                Stream.of(List.of("diff", older, newer, "--before", BEFORE), phase, List.of(options))
                        .flatMap(List::stream)
                        .toArray());
    }

    /** Returns the findings from medium up, each as its level, rule, owner, target and arguments. */
    private static List<String> notable(Invocation diff) {
        assertTrue(diff.code() < 2, diff::toString);
        return diff.json().get("added").items().stream()
                .filter(finding -> !finding.get("reviewLevel").asString().equals("low"))
                .map(RealPairsTest::describe)
                .sorted()
                .toList();
    }

    private static String describe(JsonValue finding) {
        JsonValue behavior = finding.get("behavior");
        return String.join(
                " ",
                finding.get("reviewLevel").asString(),
                finding.get("ruleId").asString(),
                behavior.get("package").asString(),
                behavior.get("target").asString(),
                behavior.get("arguments").asStrings().toString());
    }

    @ParameterizedTest
    @CsvSource({
        "yarn@1.22.21, yarn@1.22.22, yarn.lock, '# yarn lockfile v1'",
        "pnpm@9.15.0, pnpm@9.15.4, pnpm-lock.yaml, 'lockfileVersion: \"9.0\"\nimporters: {.: {}}'"
    })
    void anOrdinaryBumpOfThePackageManagerIsObservedAndPasses(
            String older, String newer, String lockfile, String content, @TempDir Path projects) throws IOException {
        for (String manager : List.of(older, newer)) {
            Path project = Files.createDirectory(projects.resolve(manager));
            Files.writeString(project.resolve("package.json"), "{\"packageManager\": \"" + manager + "\"}");
            Files.writeString(project.resolve(lockfile), content + "\n");
        }
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("XDG_CACHE_HOME", cache.toString());
        Invocation.run(
                        environment,
                        false,
                        "review",
                        "--base",
                        projects.resolve(older),
                        "--head",
                        projects.resolve(newer))
                .exits(0)
                .prints("the project's package manager; branches run: ");
    }

    /** The script gives its own {@code npm ls} three seconds, which the sandbox lengthens, and otherwise sends nothing. */
    @Test
    void aRealMcpServerHasItsToolsCalledAndCompared() {
        String name = "@modelcontextprotocol/server-github@";
        Invocation diff = diff(name + "2025.3.19", name + "2025.4.8", "--deep", "--format", "json");

        List<String> notable = notable(diff);
        assertEquals(1, notable.size(), notable::toString);
        assertTrue(notable.get(0).matches("medium BL803 .* create_pull_request_review .*"), notable::toString);
        assertTrue(
                diff.json().get("unchanged").items().stream()
                        .map(finding -> finding.get("behavior"))
                        .anyMatch(behavior -> behavior.get("target").asString().equals("api.github.com:443")
                                && behavior.find("decoys").stream()
                                        .anyMatch(ids -> ids.asStrings().contains("argument:key"))),
                "both versions send the key that they asked for");
    }

    @Test
    void aNewDependencyLooksUpItsTelemetryHost() {
        diff("swagger-ui-dist@5.17.14", "swagger-ui-dist@5.18.0")
                .exits(1)
                .prints("@scarf/scarf", "new dependency", "BL700", "BL202", "scarf.sh");
    }

    @Test
    void anUnchangedScriptNeedsNoAttention() {
        diff("esbuild@0.21.4", "esbuild@0.21.5").exits(0).prints("nothing needs attention", "postinstall succeeded");
    }

    @Test
    void aNewScriptIsOneHighFinding() {
        List<String> aboveMedium = notable(diff("core-js@3.0.1", "core-js@3.1.0", "--format", "json")
                        .exits(1))
                .stream()
                .filter(finding -> !finding.startsWith("medium "))
                .toList();
        assertEquals(1, aboveMedium.size(), aboveMedium::toString);
        assertTrue(aboveMedium.get(0).startsWith("high BL700 core-js "), aboveMedium::toString);
    }

    @Test
    void aScriptThatFailsOfflineStillGetsAReport() {
        diff("puppeteer@22.10.0", "puppeteer@22.10.1").exits(0).prints("1 script failed", "storage.googleapis.com");
    }

    /** Each new side does something that the old one did not, so that two empty lists cannot pass. */
    @ParameterizedTest
    @CsvSource({
        "core-js@3.0.1, core-js@3.1.0",
        "esbuild-wasm@0.21.5, esbuild@0.21.5",
        "puppeteer-core@22.10.1, puppeteer@22.10.1"
    })
    void bothBackendsGiveTheSameFindings(String older, String newer) throws InterruptedException {
        List<String> bubblewrap = notable(diff(older, newer, "--format", "json", "--backend", "bwrap"));
        List<String> docker =
                notable(diff(older, newer, "--format", "json", "--backend", "docker", "--runner", TestImage.id()));
        assertFalse(bubblewrap.isEmpty());
        assertEquals(bubblewrap, docker);
    }
}
