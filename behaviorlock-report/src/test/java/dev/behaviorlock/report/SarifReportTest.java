package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.act;
import static dev.behaviorlock.report.Samples.adding;
import static dev.behaviorlock.report.Samples.diff;
import static dev.behaviorlock.report.Samples.read;
import static dev.behaviorlock.report.Samples.review;
import static dev.behaviorlock.report.Samples.running;
import static dev.behaviorlock.report.Samples.shapes;
import static dev.behaviorlock.report.Samples.update;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class SarifReportTest {
    @Test
    void everyShapeOfReportFitsTheOfficialSchema() {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json"));
        JsonNode broken = sarif(update());
        ((ObjectNode) broken.at("/runs/0/results/0")).put("level", "critical");

        shapes().forEach(report -> assertEquals(List.of(), schema.validate(sarif(report))));
        assertEquals(1, schema.validate(broken).size());
    }

    @Test
    void aResultPointsAtTheLockfileLineAndAtItsRule() {
        JsonNode run = sarif(review()).at("/runs/0");

        assertEquals(6, run.at("/results").size());
        for (JsonNode result : run.at("/results")) {
            JsonNode location = result.at("/locations/0/physicalLocation");
            assertEquals(
                    "web%20app/package-lock.json",
                    location.at("/artifactLocation/uri").asString());
            assertEquals(42, location.at("/region/startLine").asInt());
            assertEquals(
                    result.at("/ruleId"),
                    run.at("/tool/driver/rules/" + result.at("/ruleIndex").asInt() + "/id"));
        }
        assertFalse(run.at("/invocations/0/executionSuccessful").asBoolean());
        assertTrue(
                sarif(update()).at("/runs/0/invocations/0/executionSuccessful").asBoolean());
    }

    @Test
    void aResultIsAWholeRegionOnAnEditedLineAndHasItsOwnLineHash() {
        JsonNode results = sarif(LargeReview.report()).at("/runs/0/results");

        assertEquals(
                "{\"startLine\":21,\"startColumn\":1,\"endLine\":21,\"endColumn\":26}",
                results.at("/0/locations/0/physicalLocation/region").toString());
        assertEquals(
                3,
                Set.copyOf(results.findValuesAsString("primaryLocationLineHash"))
                        .size());
    }

    @Test
    void aWaivedOrAcceptedFindingIsNotedAndOpensNoAlert() {
        for (Report report : List.of(update(), LargeReview.report())) {
            JsonNode run = sarif(report).at("/runs/0");
            String target = report.packages().isEmpty() ? "127.0.0.9:8443" : "cdn.invalid";

            assertFalse(run.at("/results").toString().contains(target));
            assertTrue(run.at("/invocations").toString().contains(target));
        }
    }

    @Test
    void aFloodKeepsTheHighestResultsThatCodeScanningTakes() {
        Comparison comparison =
                adding(read("/.dockerenv"), read("$HOME/.npmrc")).comparisons().get(0);
        List<Finding> flood =
                new ArrayList<>(Collections.nCopies(5_100, comparison.added().get(1)));
        flood.add(comparison.added().get(0));
        JsonNode run =
                sarif(Report.of(comparison.toBuilder().added(flood).build())).at("/runs/0");

        assertEquals(5_000, run.at("/results").size());
        assertEquals("BL100", run.at("/results/0/ruleId").asString());
        assertEquals(101, run.at("/properties/findingsPastLimit").asInt());
    }

    @Test
    void aFingerprintOutlivesVersionsAndLinesButNotTargets() {
        Behavior later = act("app", BehaviorType.FILESYSTEM_READ, "read", "$HOME/.npmrc", 900);
        String first = fingerprint(adding(read("$HOME/.npmrc")));

        assertEquals(first, fingerprint(diff(running("2.0.0"), running("2.1.0", later))));
        assertNotEquals(first, fingerprint(adding(read("$HOME/.netrc"))));
    }

    @Test
    void aMessageHoldsNoLinkOrPlaceholder() {
        String text = sarif(adding(read("$HOME/.ssh/[a](1){0}")))
                .at("/runs/0/results/0/message/text")
                .asString();

        assertTrue(text.contains("$HOME/.ssh/\\[a\\](1){{0}}"), text);
    }

    private static String fingerprint(Report report) {
        return sarif(report)
                .at("/runs/0/results/0/partialFingerprints/behaviorlock~1v1")
                .asString();
    }

    private static JsonNode sarif(Report report) {
        return new JsonMapper().readTree(write(ReportFormat.SARIF, report));
    }
}
