package dev.behaviorlock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files of efb9937, which observed install scripts and imports. */
class ReleasedFilesTest extends ReleasedFiles {
    ReleasedFilesTest() {
        super("0.1.0", "461f3aece0d047ea7ceab02ca7dcae19bfd286f11e95127bae05282b9c881977");
    }

    @ParameterizedTest
    @ValueSource(strings = {"baseline", "candidate", "baseline.import", "candidate.import"})
    void aProfileValidatesAndKeepsEveryField(String side) throws IOException {
        assertValidatesAndKeepsEveryField("profiles/" + side + ".profile.json");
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
        run("review --base @base/package-lock.json --head @head/package-lock.json --from @review")
                .refuses("give --phase all.");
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
        assertLockAcceptsAndNoMore(
                registry("sample-1.0.0.tgz", "sample-1.1.0.tgz"),
                "--phase all",
                "sample-1.1.0.tgz",
                ".aws/credentials");
    }

    @Test
    void aBatchGoesOnWhereItStopped() throws IOException {
        Path output = Files.copy(file("batch.jsonl"), home.resolve("batch.jsonl"));
        String further = file("packages/sample-1.0.0.tgz") + "\t" + file("packages/sample-1.1.0.tgz") + "\n";
        Path pairs = Files.writeString(home.resolve("pairs.tsv"), Files.readString(file("pairs.tsv")) + further);
        try (TestRegistry registry = registry("sample-1.0.0.tgz", "sample-1.1.0.tgz")) {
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
}
