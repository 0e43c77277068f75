package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.adding;
import static dev.behaviorlock.report.Samples.everywhere;
import static dev.behaviorlock.report.Samples.read;
import static dev.behaviorlock.report.Samples.review;
import static dev.behaviorlock.report.Samples.shapes;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.report.Report;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class GitLabReportTest {
    @Test
    void everyEntryHasTheFieldsThatGitLabDocuments() {
        shapes().map(GitLabReportTest::entries).forEach(entries -> {
            assertTrue(entries.isArray());
            for (JsonNode entry : entries) {
                for (String field : List.of("/description", "/check_name", "/fingerprint", "/location/path")) {
                    assertFalse(entry.at(field).stringValue().isEmpty(), field);
                }
                assertTrue(entry.at("/severity").stringValue().matches("info|minor|major|critical|blocker"));
                assertTrue(entry.at("/location/lines/begin").intValue() >= 1);
                assertFalse(entry.at("/location/path").stringValue().matches("\\.?/.*"));
            }
        });
    }

    @Test
    void anIncompleteReviewIsABlockerAndFindingsPointAtTheLockfile() {
        JsonNode entries = entries(review());

        assertEquals("blocker", entries.at("/0/severity").asString());
        assertEquals(7, Set.copyOf(entries.findValuesAsString("fingerprint")).size());
        assertEquals(
                "{\"path\":\"web app/package-lock.json\",\"lines\":{\"begin\":42}}",
                entries.at("/1/location").toString());
    }

    @Test
    void aLevelBecomesASeverity() {
        JsonNode entries = entries(adding(read("$HOME/.npmrc"), read("/.dockerenv")));

        assertEquals(List.of("info", "critical", "minor"), entries.findValuesAsString("severity"));
    }

    @Test
    void aPackageCannotWriteGitLabsPlaceholders() {
        String text = entries(everywhere("%{strong_start}"))
                .findValuesAsString("description")
                .toString();

        assertTrue(text.contains("strong_start"));
        assertFalse(text.contains("%{"));
    }

    private static JsonNode entries(Report report) {
        return JsonMapper.shared().readTree(write(ReportFormat.GITLAB, report));
    }
}
