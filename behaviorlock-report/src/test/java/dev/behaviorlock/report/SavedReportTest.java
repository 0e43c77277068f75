package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.update;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SavedReportTest {
    private static final Path RELEASED = Path.of("../behaviorlock-cli/src/test/resources/released/0.1.0");

    @TempDir
    Path directory;

    @ParameterizedTest(name = "{index}")
    @MethodSource("dev.behaviorlock.report.Samples#shapes")
    void whatWasWrittenComesBack(Report report) {
        Report read = SavedReport.parse(write(ReportFormat.JSON, report)).report();

        assertEquals(findings(report), findings(read));
        assertEquals(report.packages(), read.packages());
        assertEquals(parts(report), parts(read));
        assertEquals(report.exitCode(ReviewLevel.HIGH), read.exitCode(ReviewLevel.HIGH));
        assertEquals(Headline.of(report, ReviewLevel.HIGH), Headline.of(read, ReviewLevel.HIGH));
        assertEquals(write(ReportFormat.CSV, report), write(ReportFormat.CSV, read));
    }

    @Test
    void theReleasesReportsAndBatchOpen() throws IOException {
        for (String name : List.of("report.json", "review-report.json")) {
            JsonNode stored = new JsonMapper().readTree(Files.readString(RELEASED.resolve(name)));
            Report read = SavedReport.read(RELEASED.resolve(name)).report();

            assertTrue(stored.get("added").size() > 0);
            assertEquals(
                    stored.get("added").findValuesAsString("id").stream()
                            .filter(id -> id.startsWith("event:"))
                            .toList(),
                    read.added().stream()
                            .map(finding -> "event:" + finding.behavior().id())
                            .toList());
            assertEquals(stored.get("packages").size(), read.packages().size());
        }
        List<String> lines = Files.readAllLines(RELEASED.resolve("batch.jsonl"));
        assertEquals(
                lines.stream()
                        .map(line -> new JsonMapper().readTree(line).get("new").asString())
                        .toList(),
                SavedReport.readBatch(RELEASED.resolve("batch.jsonl")).stream()
                        .map(line -> line.newer().orElseThrow())
                        .toList());
    }

    @Test
    void aPairThatFailedIsIncompleteAndALineCutShortIsNamed() throws IOException {
        String line = "{\"old\":\"a@1.0.0\",\"new\":\"a@2.0.0\",\"status\":\"failed\",\"error\":\"not found\"}";
        Path file = Files.writeString(directory.resolve("batch.jsonl"), "\ufeff" + line + "\r\n\r\n");
        Report report = SavedReport.readBatch(file).get(0).report();

        assertEquals(2, report.exitCode(ReviewLevel.HIGH));
        assertEquals(
                List.of(NoticeKind.TEXT.of("not found")),
                report.packages().get(0).details());
        Files.writeString(file, line + "\n{\"old\":");
        assertTrue(assertThrows(BehaviorLockException.class, () -> SavedReport.readBatch(file))
                .getMessage()
                .contains("batch.jsonl:2"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "3.3.0"                   | "3.0.0"                  | only 3.1.0 and later
            "3.3.0"                   | "4.0.0"                  | only 3.1.0 and later
            npm.observation.diff      | npm.observation.profile  | this is no report
            "reviewLevel": "critical" | "reviewLevel": "low"     | summary disagrees
            "comparison": 0           | "comparison": 7          | added[0].comparison names no comparison
            2030-01-01                | soon                     | waiver.expires cannot be "soon"
            our own collector         | ' '                      | a waiver needs a reason
            """)
    void aDamagedReportIsRefusedWithItsCause(String right, String wrong, String cause) {
        String json = write(ReportFormat.JSON, update()).replace(right, wrong);
        String message = assertThrows(BehaviorLockException.class, () -> SavedReport.parse(json))
                .getMessage();

        assertTrue(message.contains(cause), message);
    }

    /** The JSON gives a finding without a location that of its package. */
    private static List<Finding> findings(Report report) {
        return Stream.concat(ReportedFinding.added(report).stream(), ReportedFinding.unchanged(report).stream())
                .map(entry -> entry.finding().toBuilder()
                        .location(entry.location(report).orElse(null))
                        .build())
                .toList();
    }

    private static List<Object> parts(Report report) {
        return report.comparisons().stream()
                .<Object>map(one -> List.of(
                        one.candidate().subject(),
                        one.baseline().map(Profile::subject),
                        one.baselineSkipped(),
                        one.receipt(),
                        one.removed(),
                        one.addedSequences(),
                        one.limitations(),
                        one.candidateVerification(),
                        report.notes(),
                        report.acceptCommand()))
                .toList();
    }
}
