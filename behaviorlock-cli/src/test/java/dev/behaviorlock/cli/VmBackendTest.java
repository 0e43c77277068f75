package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the vm backend, under emulation, to bubblewrap's findings. {@code -Dbehaviorlock.test.vm=whole} adds the slow pairs. */
class VmBackendTest {
    private static final Path BENCHMARK = Path.of("../benchmark");

    @TempDir
    static Path guests;

    private static boolean built;

    @TempDir
    Path home;

    private List<String> notable(List<Object> pair, String... backend) {
        List<Object> words = new ArrayList<>(List.of("diff", "--format", "json"));
        words.addAll(List.of(backend));
        words.addAll(pair);
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.put("XDG_CACHE_HOME", home.toString());
        Invocation diff = Invocation.run(variables, false, words.toArray());
        assertNotEquals(Cli.FAILED, diff.code(), diff::toString);
        return diff.json().get("added").items().stream()
                .filter(finding -> !Set.of("none", "low")
                        .contains(finding.get("reviewLevel").asString()))
                .map(finding -> Stream.concat(
                                Stream.of("reviewLevel", "ruleId").map(finding::get),
                                Stream.of("operation", "target").map(finding.get("behavior")::get))
                        .map(JsonValue::asString)
                        .collect(Collectors.joining(" ")))
                .sorted()
                .toList();
    }

    private void assertSameFindings(List<Object> pair) {
        if (!built) {
            Invocation build = Invocation.run(
                    home,
                    "runner",
                    "build",
                    "--backend",
                    "vm",
                    "--no-compilers",
                    "--backend-option",
                    "directory=" + guests);
            Prerequisites.require(build.code() == 0, build.err());
            built = true;
        }
        List<String> expected = notable(pair, "--backend", "bwrap");

        assertNotEquals(List.of(), expected);
        assertEquals(
                expected,
                notable(
                        pair,
                        "--backend",
                        "vm",
                        "--backend-option",
                        "accel=tcg",
                        "--backend-option",
                        "directory=" + guests));
    }

    private static List<Object> fixture(String id, String... options) {
        JsonValue fixture = Json.read(BENCHMARK.resolve("manifest.json"), 1 << 20).get("cases").items().stream()
                .filter(each -> each.find("id").map(JsonValue::asString).equals(Optional.of(id)))
                .findFirst()
                .orElseThrow();
        List<Object> words = new ArrayList<>(List.of(options));
        Stream.of("old", "new")
                .forEach(side -> words.add(BENCHMARK.resolve(fixture.get(side).asString())));
        return words;
    }

    static Stream<List<Object>> slowPairs() {
        return Stream.of(
                fixture("asyncapi", "--phase", "import"),
                fixture("xrpl", "--deep", "--sinkhole"),
                List.of("core-js@3.0.1", "core-js@3.1.0", "--phase", "lifecycle"));
    }

    @Test
    @Tag("exhaustive")
    void anInstallScriptGivesTheSameFindings() {
        assertSameFindings(fixture("nx", "--phase", "lifecycle"));
    }

    @ParameterizedTest
    @MethodSource("slowPairs")
    @Tag("registry")
    @EnabledIfSystemProperty(named = "behaviorlock.test.vm", matches = "whole")
    void soDoOtherPhasesAndARealPackage(List<Object> pair) {
        assertSameFindings(pair);
    }

    @Test
    void optionsGoToTheBackendThatIsNamed() throws IOException {
        Path policy = Files.writeString(
                home.resolve("policy.json"), "{\"backend\": \"vm\", \"backendOptions\": {\"accel\": \"warp\"}}");

        Invocation.run(home, "doctor", "--backend-option", "accel=tcg").refuses("Name it with --backend");
        Invocation.run(home, "doctor", "--policy", policy).refuses("not 'warp'");
        Invocation.run(home, "doctor", "--policy", policy, "--runner", "minimal")
                .refuses("not 'warp'");
        Invocation.run(home, "doctor", "--policy", policy, "--backend-option", "accel=hvf")
                .refuses("not 'hvf'");
        Invocation.run(home, "doctor", "--policy", policy, "--backend", "bwrap", "--backend-option", "size=1")
                .refuses("size");
        Invocation.run(home, "runner", "inventory", "--backend", "vm").refuses("for docker");
    }
}
