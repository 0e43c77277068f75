package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs {@code benchmark/manifest.json} on both backends. With {@code -Dreport.update=true} it writes the report. */
class InertCorpusTest {
    private static final Path BENCHMARK = Path.of("../benchmark");
    private static final List<JsonValue> CASES =
            Json.read(BENCHMARK.resolve("manifest.json"), 1 << 20).get("cases").items();
    private static final Map<String, Report> REPORTS = new HashMap<>();

    @TempDir
    static Path cache;

    private static Stream<JsonValue> cases(String reconstruction) {
        return CASES.stream()
                .filter(each -> each.get("reconstruction").asString().equals(reconstruction));
    }

    static Stream<Named<JsonValue>> executed() {
        return cases("executed").map(each -> Named.of(each.get("id").asString(), each));
    }

    static Stream<Named<JsonValue>> dormant() {
        return cases("dormant").map(each -> Named.of(each.get("id").asString(), each));
    }

    /** The driver is the same on every backend, so Docker gets one case for each kind of step. */
    static Stream<Named<JsonValue>> dormantOfEachKind() {
        Set<String> ids = Set.of("xrpl", "date", "windows", "keychain", "lottie-player", "postmark-mcp", "results");
        return dormant().filter(each -> ids.contains(each.getName()));
    }

    private static Report run(JsonValue each, Policy.Builder policy) {
        if (each.get("reconstruction").asString().equals("dormant")) {
            policy.phases(List.of(Phase.LIFECYCLE, Phase.EXERCISE)).sinkhole(true);
        } else {
            policy.phases(List.of(Phase.of(each.get("phase").asString())))
                    .sinkhole(each.get("sinkhole").asBoolean());
        }
        try (BehaviorLock lock = BehaviorLock.builder()
                .policy(policy.build())
                .cacheDirectory(cache)
                .build()) {
            return lock.diff(
                    PackageRef.of(BENCHMARK.resolve(each.get("old").asString())),
                    PackageRef.of(BENCHMARK.resolve(each.get("new").asString())));
        }
    }

    private static Report inBubblewrap(JsonValue each) {
        return REPORTS.computeIfAbsent(
                each.get("id").asString(), id -> run(each, Policy.builder().backend("bwrap")));
    }

    private static List<String> notable(Report report, Function<Finding, String> aspect) {
        return report.added().stream()
                .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.MEDIUM)
                        || finding.ruleId().id().equals("BL810"))
                .map(aspect)
                .distinct()
                .sorted()
                .toList();
    }

    private static String identity(Finding finding) {
        Behavior behavior = finding.behavior();
        return List.of(
                        finding.ruleId(),
                        behavior.owner(),
                        behavior.operation(),
                        behavior.target(),
                        behavior.arguments(),
                        behavior.decoys())
                .toString();
    }

    @ParameterizedTest
    @MethodSource("executed")
    void eachTechniqueGivesExactlyWhatIsDeclared(JsonValue each) {
        Report report = inBubblewrap(each);
        JsonValue expected = each.get("expected");
        assertEquals(
                expected.get("ruleIds").asStrings(),
                notable(report, finding -> finding.ruleId().id()),
                () -> notable(report, InertCorpusTest::identity).toString());
        assertEquals(
                expected.get("behaviorTypes").asStrings(),
                notable(report, finding -> finding.behavior().type().id()));
        assertEquals(expected.get("complete").asBoolean(), report.isComplete());
        assertTrue(report.highestReviewLevel().reaches(ReviewLevel.HIGH) || !report.isComplete());
    }

    @ParameterizedTest
    @MethodSource("executed")
    @Tag("exhaustive")
    void dockerGivesTheSameFindings(JsonValue each) throws InterruptedException {
        Report report = run(each, Policy.builder().runnerImage(TestImage.id()));
        assertEquals(
                notable(inBubblewrap(each), InertCorpusTest::identity), notable(report, InertCorpusTest::identity));
    }

    /** Returns each finding from medium up, and each example of a result, as the manifest declares one. */
    private static List<String> located(Report report) {
        return notable(
                report,
                finding -> "%s %s %s at %s%s"
                        .formatted(
                                finding.reviewLevel().id(),
                                finding.ruleId().id(),
                                finding.behavior().target(),
                                finding.source()
                                        .filter(CodeLocation::changed)
                                        .map(at -> at.file() + ":" + at.line())
                                        .orElse("no new line"),
                                finding.persona()
                                        .map(persona -> " as " + persona)
                                        .orElse(finding.forcedAt().isEmpty() ? "" : ", forced")));
    }

    private static void assertWoken(JsonValue each, Report report) {
        List<String> found = located(report);
        assertTrue(found.containsAll(each.get("expected").get("findings").asStrings()), found::toString);
        assertTrue(report.isComplete());
    }

    @ParameterizedTest
    @MethodSource("dormant")
    @Tag("exhaustive")
    void dormantCodeIsFoundAtItsLine(JsonValue each) {
        assertWoken(each, inBubblewrap(each));
    }

    @ParameterizedTest
    @MethodSource("dormantOfEachKind")
    @Tag("exhaustive")
    void dockerWakesTheSameCode(JsonValue each) throws InterruptedException {
        assertWoken(each, run(each, Policy.builder().runnerImage(TestImage.id())));
    }

    @Test
    void theReportIsWhatTheRunsGive() throws IOException {
        StringBuilder text = new StringBuilder("""
                # Inert corpus

                Generated by `InertCorpusTest` from [manifest.json](manifest.json) and from real sandbox runs.

                ## Executed fixtures

                Each fixture is a harmless, model-written reconstruction of a technique, against decoys, loopback addresses and names
                under `.invalid`. It is compared with a package that does nothing. Rules are listed from medium up.

                | Fixture | Technique | Phase | Network | Highest level | Rules |
                |---|---|---|---|---|---|
                """);
        executed().map(Named::getPayload).forEach(each -> {
            Report report = inBubblewrap(each);
            row(
                    text,
                    link(each),
                    each.get("technique").asString(),
                    each.get("phase").asString(),
                    each.get("sinkhole").asBoolean() ? "sinkhole" : "none",
                    report.highestReviewLevel().id() + (report.isComplete() ? "" : ", incomplete"),
                    String.join(" ", notable(report, finding -> finding.ruleId().id())));
        });
        text.append("""

                ## Dormant code

                These fixtures wait for a call, a time or a place, or act without a system call. Each is run with `--deep` on both backends, and the test
                requires these findings, with the new line of source and the [persona](../docs/exercise.md#personas) under which each appeared, or that it was forced.

                | Fixture | Technique | Findings |
                |---|---|---|
                """);
        cases("dormant")
                .forEach(each -> row(
                        text,
                        link(each),
                        each.get("technique").asString(),
                        each.get("expected").get("findings").asStrings().stream()
                                .collect(Collectors.joining("`; `", "`", "`"))));
        text.append("""

                ## Historical projections

                No release of these incidents was downloaded or run. A row says only that a fixture shows the published technique; it
                does not say that the real release would have been reported.

                | Incident | Source | Fixture | Not observable |
                |---|---|---|---|
                """);
        CASES.stream()
                .filter(each -> each.members().containsKey("incident"))
                .forEach(each -> row(
                        text,
                        each.get("incident").asString(),
                        joined(each, "citations"),
                        each.get("id").asString(),
                        joined(each, "unsupportedSignals")));
        text.append("\n## Out of reach\n\n| Code that | Why |\n|---|---|\n");
        cases("out-of-reach")
                .forEach(each -> row(text, each.get("technique").asString(), joined(each, "unsupportedSignals")));

        Path file = BENCHMARK.resolve("REPORT.md");
        if (Boolean.getBoolean("report.update")) {
            Files.writeString(file, text);
        }
        assertEquals(Files.readString(file), text.toString());
    }

    private static String link(JsonValue each) {
        return "[" + each.get("id").asString() + "](" + each.get("new").asString() + ")";
    }

    private static String joined(JsonValue each, String field) {
        return String.join("; ", each.get(field).asStrings());
    }

    private static void row(StringBuilder text, String... cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }
}
