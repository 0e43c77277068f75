package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.HOSTILE;
import static dev.behaviorlock.report.Samples.adding;
import static dev.behaviorlock.report.Samples.bothPhases;
import static dev.behaviorlock.report.Samples.change;
import static dev.behaviorlock.report.Samples.everywhere;
import static dev.behaviorlock.report.Samples.read;
import static dev.behaviorlock.report.Samples.review;
import static dev.behaviorlock.report.Samples.shapes;
import static dev.behaviorlock.report.Samples.update;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class JsonReportTest {
    private static final JsonMapper MAPPER = new JsonMapper();

    static Stream<Report> reports() {
        return shapes();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("reports")
    void everyShapeOfReportFitsTheSchemaAndHasNoFieldThatItLacks(Report report) throws IOException {
        assertEquals(List.of(), closedSchema().validate(json(report)));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("reports")
    void anyMapperWritesTheTreeAsTheSameJson(Report report) {
        assertEquals(json(report), MAPPER.readTree(MAPPER.writeValueAsString(ReportFormat.jsonTree(report))));
    }

    @Test
    void theSchemaCanRefuse() throws IOException {
        JsonNode json = json(update());
        ((ObjectNode) json.at("/added/0/behavior")).put("surprise", 1).remove("package");

        assertEquals(2, closedSchema().validate(json).size());
    }

    @Test
    void everyFieldOfTheEarlierProgramIsKeptWithItsType() {
        assertEquals(Set.of(), missing(update()));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("reports")
    void itsFieldsOutsideListsAreKeptInEveryShape(Report report) {
        Set<String> names = new TreeSet<>();
        fields(json(report), "").forEach(field -> names.add(field.split(" ", -1)[0]));

        assertEquals(
                List.of(),
                missing(report).stream()
                        .map(field -> field.split(" ", -1)[0])
                        .filter(name -> !name.contains("[]") && !names.contains(name))
                        .toList());
    }

    @Test
    void aFindingHasItsOwnerEvidenceAndProcess() {
        JsonNode secret = json(update()).at("/added/0");

        assertEquals("BL100", secret.at("/ruleId").asString());
        assertEquals("@usage/beacon", secret.at("/behavior/package").asString());
        assertEquals("postinstall", secret.at("/behavior/script").asString());
        assertEquals(40, secret.at("/behavior/evidence/0/line").asInt());
        assertEquals("openat", secret.at("/behavior/sourceSyscall").asString());
        assertEquals("7", secret.at("/behavior/runtime/0/parent").asString());
        assertEquals(secret.at("/behavior/id"), json(update()).at("/addedSequences/0/behaviorIds/0"));
    }

    @Test
    void theSummarySaysHowFarItCanBeReliedOn() {
        JsonNode update = json(update());

        assertEquals(
                "{\"critical\":2,\"high\":3,\"medium\":1,\"low\":2,\"waived\":1,\"accepted\":0}",
                update.at("/summary/counts").toString());
        assertEquals("bwrap", update.at("/backend").asString());
        assertEquals(
                "release-key",
                update.at("/comparisons/0/candidate/verification/signer").asString());
        assertTrue(update.at("/summary/complete").asBoolean());
        assertFalse(json(review()).at("/summary/complete").asBoolean());
        assertTrue(json(Report.builder().build()).at("/summary/observed").asBoolean());
        Report skipped = Report.builder()
                .packages(List.of(change("dep", ChangeStatus.SKIPPED)))
                .build();
        assertFalse(json(skipped).at("/summary/observed").asBoolean());
        assertEquals("all", json(bothPhases()).at("/phase").asString());
        assertEquals("1.1.0", json(bothPhases()).at("/candidate/version").asString());
        assertEquals(1, json(bothPhases()).at("/added/0/comparison").asInt());
    }

    @Test
    void namesTheReleaseThatWroteIt() {
        String version = json(adding()).at("/tool/version").asString();

        assertTrue(version.matches("[0-9]+\\.[0-9]+\\.[0-9]+(-.+)?"), version);
    }

    @Test
    void noOptionChangesIt() {
        RenderOptions options = RenderOptions.builder()
                .verbose(true)
                .color(true)
                .threshold(ReviewLevel.LOW)
                .build();
        Report report = adding(read("/etc/hosts"));

        assertEquals(write(ReportFormat.JSON, report), write(ReportFormat.JSON, report, options));
    }

    @Test
    void escapingLosesNothing() {
        assertEquals(
                HOSTILE,
                json(everywhere(HOSTILE)).at("/added/0/behavior/target").asString());
    }

    @Test
    void noticesAreGivenAsDataBesideTheirWords() {
        JsonNode json = json(LargeReview.report());
        assertEquals("call of Wallet", json.at("/added/0/trigger").asString());
        assertEquals(
                "{\"id\":\"trigger-call\",\"arguments\":{\"function\":\"Wallet\"}}",
                json.at("/added/0/triggerNotice").toString());
        for (JsonNode comparison : json.at("/comparisons")) {
            assertEquals(
                    comparison.at("/limitations").size(),
                    comparison.at("/notices").size());
        }
        assertTrue(json.at("/packages").findValuesAsString("id").contains("no-longer-installed"));
    }

    @Test
    void aLargeReportIsWrittenInSmallPieces() throws IOException {
        List<Integer> pieces = new ArrayList<>();
        Appendable out = new StringWriter() {
            @Override
            public void write(String piece) {
                pieces.add(piece.length());
            }
        };
        Behavior[] reads =
                IntStream.range(0, 2_000).mapToObj(i -> read("/etc/file" + i)).toArray(Behavior[]::new);
        ReportFormat.JSON.write(adding(reads), RenderOptions.builder().build(), out);
        assertTrue(pieces.stream().mapToInt(size -> size).sum() > 1_000_000);
        assertTrue(pieces.stream().allMatch(size -> size < 100_000));
    }

    private static JsonNode json(Report report) {
        return MAPPER.readTree(write(ReportFormat.JSON, report));
    }

    private static Set<String> missing(Report report) {
        Set<String> missing =
                fields(MAPPER.readTree(JsonReportTest.class.getResourceAsStream("schema-3.0.0-diff.json")), "");
        assertTrue(missing.contains(".added[].behavior.evidence[].lineSha256 STRING"));
        missing.removeAll(fields(json(report), ""));
        return missing;
    }

    private static Set<String> fields(JsonNode node, String path) {
        Set<String> fields = new TreeSet<>(Set.of(path + " " + node.getNodeType()));
        if (node.isArray()) {
            node.forEach(item -> fields.addAll(fields(item, path + "[]")));
        }
        node.properties().forEach(member -> fields.addAll(fields(member.getValue(), path + "." + member.getKey())));
        return fields;
    }

    /** The published schema allows later fields; this one does not, so that it cannot fall behind the writer. */
    private static Schema closedSchema() throws IOException {
        JsonNode schema = MAPPER.readTree(Files.readString(Path.of("../docs/schemas/report.schema.json")));
        close(schema);
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(schema);
    }

    private static void close(JsonNode node) {
        node.forEach(JsonReportTest::close);
        if (node instanceof ObjectNode object && node.has("required")) {
            object.put("additionalProperties", false);
        }
    }
}
