package dev.behaviorlock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users stored with a release must open, whole, and work. A failure here is never mended by changing the files. */
class ReleasedFilesTest {
    private static final Path FILES =
            Path.of("src/test/resources/released/0.1.0").toAbsolutePath();
    private static final String COMMIT = "1".repeat(40);

    @TempDir
    Path home;

    private static Path file(String name) {
        return FILES.resolve(name);
    }

    private static JsonValue json(String name) throws IOException {
        return Json.read(Files.readAllBytes(file(name)), name);
    }

    /** Runs a command line, in which {@code @NAME} is a released file. */
    private Invocation run(String line, Object... more) {
        Stream<Object> words =
                Stream.of(line.split(" ", -1)).map(word -> word.startsWith("@") ? file(word.substring(1)) : word);
        return Invocation.run(home, Stream.concat(words, Stream.of(more)).toArray());
    }

    /** Returns the rule, level and target of each finding above low, and whether it was waived. */
    private static Set<String> findings(JsonValue report, String phase) {
        Set<String> findings = new TreeSet<>();
        for (JsonValue finding : report.get("added").items()) {
            String level = finding.get("reviewLevel").asString();
            if (!level.equals("low") && finding.get("phase").asString().equals(phase)) {
                findings.add(String.join(
                                " ",
                                finding.get("ruleId").asString(),
                                level,
                                finding.get("behavior").get("target").asString())
                        + (finding.find("waiver").isPresent() ? " waived" : ""));
            }
        }
        assertFalse(findings.isEmpty(), phase);
        return findings;
    }

    /** Collects the path of every field, with the type of its value. */
    private static Set<String> fields(JsonValue value, String path, Set<String> into) {
        if (value.isObject()) {
            value.members().forEach((name, member) -> fields(member, path + "." + name, into));
        } else if (value.isArray()) {
            value.items().forEach(item -> fields(item, path + "[]", into));
        } else if (!value.isNull()) {
            into.add(path + (value.isString() ? " text" : value.isNumber() ? " number" : " boolean"));
        }
        return into;
    }

    private static void assertKeepsFields(JsonValue released, JsonValue... current) {
        Set<String> lost = fields(released, "", new TreeSet<>());
        Stream.of(current).forEach(json -> lost.removeAll(fields(json, "", new TreeSet<>())));
        assertEquals(Set.of(), lost);
    }

    private TestRegistry registry() throws IOException {
        TestRegistry registry = TestRegistry.start();
        for (String name : List.of("sample-1.0.0.tgz", "sample-1.1.0.tgz")) {
            registry.serve("sample/-/" + name, Files.readAllBytes(file("packages/" + name)));
        }
        Files.writeString(home.resolve(".npmrc"), registry.npmrc());
        return registry;
    }

    @Test
    void theFilesAreThoseThatWereReleased() throws IOException {
        StringBuilder digests = new StringBuilder();
        try (Stream<Path> files = Files.walk(FILES)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                digests.append(Digest.of(Files.readAllBytes(file)).hex());
            }
        }
        assertEquals(
                "461f3aece0d047ea7ceab02ca7dcae19bfd286f11e95127bae05282b9c881977",
                Digest.of(digests.toString().getBytes(UTF_8)).hex());
    }

    @ParameterizedTest
    @ValueSource(strings = {"baseline", "candidate", "baseline.import", "candidate.import"})
    void aProfileValidatesAndKeepsEveryField(String side) throws IOException {
        String name = "profiles/" + side + ".profile.json";
        JsonValue result =
                run("validate --format json --profile @" + name).exits(0).json();
        assertTrue(result.get("intact").asBoolean() && result.get("complete").asBoolean());

        ProfileStore store = Engine.store();
        Path copy = home.resolve("copy.json");
        store.copy(store.read(file(name)), copy);
        assertKeepsFields(json(name), Json.read(Files.readAllBytes(copy), "copy"));
    }

    @Test
    void profilesCompareUnderThePolicyAsTheReportSays() throws IOException {
        String compare =
                "compare --policy @policy.json --baseline @profiles/baseline%1$s.profile.json --candidate @profiles/candidate%1$s.profile.json";
        JsonValue scripts = run(compare.formatted("")).exits(1).json();
        JsonValue loading = run(compare.formatted(".import")).exits(1).json();
        JsonValue released = json("report.json");
        assertEquals(findings(released, "lifecycle"), findings(scripts, "lifecycle"));
        assertEquals(findings(released, "import"), findings(loading, "import"));
        assertKeepsFields(released, scripts, loading);
    }

    @Test
    void bundlesVerifyAndCompare() throws IOException {
        run("verify --key @signer.pub --subject sample@1.1.0 --claim job=nightly @candidate.bundle --commit " + COMMIT)
                .exits(0)
                .prints("policy.json");
        JsonValue report =
                run("compare --policy @policy.json --require-signed --key @signer.pub --baseline @baseline.bundle --candidate @candidate.bundle")
                        .exits(1)
                        .json();
        assertEquals(findings(json("report.json"), "lifecycle"), findings(report, "lifecycle"));
    }

    @Test
    void thePolicyKeepsEveryValue() {
        Policy expected = Policy.builder()
                .backend("bwrap")
                .phases(List.of(Phase.LIFECYCLE, Phase.IMPORT))
                .sinkhole(true)
                .threshold(ReviewLevel.MEDIUM)
                .limits(Limits.builder()
                        .wallTime(Duration.ofMinutes(5))
                        .cpuTime(Duration.ofMinutes(9))
                        .memoryBytes(2L << 30)
                        .fileBytes(512 << 20)
                        .diskBytes(1 << 30)
                        .outputBytes(4 << 20)
                        .traceBytes(256 << 20)
                        .processes(256)
                        .descriptors(2048)
                        .build())
                .blockedPackages(List.of("@abandoned/*", "left-pad@1.0.0"))
                .blockedRules(List.of(RuleId.of("BL702")))
                .credentialLocations(List.of("$HOME/.config/acme"))
                .persistenceLocations(List.of("$HOME/.acme/hooks"))
                .secretVariables(List.of("ACME_DEPLOY_KEY"))
                .waivers(List.of(Waiver.builder()
                        .packageName("sample")
                        .rule(RuleId.of("BL202"))
                        .target("*.invalid")
                        .reason("A name that never resolves")
                        .expires(LocalDate.of(2999, 6, 30))
                        .build()))
                .build();
        assertEquals(expected, Policy.read(file("policy.json")));
    }

    @Test
    void aKeptReviewIsRenderedAgain() throws IOException {
        JsonValue report =
                run("review --base @base/package-lock.json --head @head/package-lock.json --phase all --from @review --format json")
                        .exits(1)
                        .json();
        JsonValue released = json("review-report.json");
        assertTrue(report.get("summary").get("complete").asBoolean());
        assertEquals(findings(released, "lifecycle"), findings(report, "lifecycle"));
        assertEquals(findings(released, "import"), findings(report, "import"));
        assertKeepsFields(released, report);
    }

    @Test
    void theLockStillAcceptsWhatItsPackageDoesAndNoMore() throws IOException {
        Path lockfile = Files.copy(file("head/package-lock.json"), home.resolve("package-lock.json"));
        Path lock = Files.copy(file("head/behaviorlock.lock"), home.resolve("behaviorlock.lock"));
        try (TestRegistry registry = registry()) {
            run("check --phase all --lockfile", lockfile).exits(0);
            assertEquals(1, registry.count("sample-1.1.0.tgz"));
            Files.writeString(lock, Files.readString(lock).replaceAll(".*credentials.*\n", ""));
            run("check --phase all --lockfile", lockfile).exits(1).prints(".aws/credentials");
        }
    }

    @Test
    void aBatchGoesOnWhereItStopped() throws IOException {
        Path output = Files.copy(file("batch.jsonl"), home.resolve("batch.jsonl"));
        String further = file("packages/sample-1.0.0.tgz") + "\t" + file("packages/sample-1.1.0.tgz") + "\n";
        Path pairs = Files.writeString(home.resolve("pairs.tsv"), Files.readString(file("pairs.tsv")) + further);
        try (TestRegistry registry = registry()) {
            Invocation resumed = run("batch --output", output, pairs).exits(2);
            assertTrue(resumed.err().contains("3 pairs, 2 of them done earlier; 1 failed"), resumed.err());
            assertEquals(List.of(), registry.requests());
        }
        List<String> lines = Files.readAllLines(output);
        assertEquals(Files.readAllLines(file("batch.jsonl")), lines.subList(0, lines.size() - 1));
        assertEquals(
                findings(Json.read(lines.get(0).getBytes(UTF_8), "the old line"), "lifecycle"),
                findings(Json.read(lines.get(2).getBytes(UTF_8), "the new line"), "lifecycle"));
    }

    @Test
    void aQuarantineResultIsVerifiedAndSignedAndComesAgain() throws IOException {
        String verify = "verify --operation table-stats/v1 --file @quarantine/table.csv --key";
        run(verify, file("signer.pub"), file("quarantine/result.bundle"))
                .exits(0)
                .prints("status: passed");
        run("keygen --output", home.resolve("new")).exits(0);
        run("sign @quarantine/result.json --key", home.resolve("new.key"), "--output", home.resolve("bundle"))
                .exits(0);
        run(verify, home.resolve("new.pub"), home.resolve("bundle")).exits(0).prints("status: passed");

        JsonValue released = json("quarantine/result.json");
        JsonValue again = run("quarantine table-stats/v1 --file @quarantine/table.csv")
                .exits(0)
                .json();
        assertArrayEquals(Json.canonical(released.get("details")), Json.canonical(again.get("details")));
    }
}
