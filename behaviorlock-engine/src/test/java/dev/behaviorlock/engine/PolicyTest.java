package dev.behaviorlock.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
    private static Policy parse(String json) {
        return Policy.parse(json.getBytes(UTF_8), "policy.json");
    }

    private static String documentedExample() throws IOException {
        return Files.readString(Path.of("../docs/policy.md"))
                .split("```json\n", -1)[1]
                .split("```", -1)[0];
    }

    private static boolean schemaAccepts(String json) throws IOException {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(Path.of("../docs/schemas/policy.schema.json")))
                .validate(json, InputFormat.JSON)
                .isEmpty();
    }

    @Test
    void theDocumentedExampleMeansWhatItSays() throws IOException {
        Policy expected = Policy.builder()
                .backend("bwrap")
                .phases(List.of(Phase.LIFECYCLE, Phase.IMPORT))
                .sinkhole(true)
                .threshold(ReviewLevel.MEDIUM)
                .limits(Limits.builder()
                        .wallTime(Duration.ofMinutes(5))
                        .memoryBytes(2L << 30)
                        .processes(256)
                        .build())
                .blockedPackages(List.of("@abandoned/*", "left-pad@1.0.0"))
                .blockedRules(List.of(RuleId.of("BL702")))
                .credentialLocations(List.of("$HOME/.config/acme"))
                .secretVariables(List.of("ACME_DEPLOY_KEY"))
                .waivers(List.of(Waiver.builder()
                        .packageName("@scarf/scarf")
                        .rule(RuleId.of("BL202"))
                        .target("scarf.sh")
                        .reason("Telemetry, switched off in our CI")
                        .expires(LocalDate.of(2027, 6, 30))
                        .build()))
                .build();
        assertEquals(expected, parse(documentedExample()));
        assertEquals(expected, parse("\uFEFF" + documentedExample().replace("\n", "\r\n")));
        assertTrue(schemaAccepts(documentedExample()));
    }

    @Test
    void anEmptyObjectIsTheStandardPolicy() {
        assertEquals(Policy.standard(), parse("{}"));
        assertEquals(List.of(Phase.LIFECYCLE, Phase.EXERCISE), parse("{}").phases());
        assertTrue(parse("{}").sinkhole());
        assertFalse(parse("{\"sinkhole\": false}").sinkhole());
        assertFalse(parse("{\"phases\": [\"lifecycle\", \"exercise\"]}").sinkhole());
        assertFalse(Policy.standard().toBuilder()
                .phases(List.of(Phase.IMPORT))
                .build()
                .sinkhole());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "treshold": "low"                                      | treshold
            "threshold": "severe"                                  | none, low, medium, high, critical
            "mode": "host"                                         | isolated, static
            "version": 2                                           | Upgrade
            "phases": []                                           | lifecycle, import
            "phases": ["external"]                                 | lifecycle, import
            "sinkhole": "yes"                                      | sinkhole
            "limits": {"timeout": "120"}                           | 90s
            "limits": {"memory": "2GB"}                            | 512MiB
            "limits": {"processes": 0}                             | positive
            "limits": {"memroy": "1GiB"}                           | memroy
            "blocked": {"rules": ["BL100"]}                        | not known before
            "blocked": {"packages": ["a@^1.0.0"]}                  | ranges
            "waivers": [{"package": "a", "rule": "BL100"}]         | reason
            "waivers": [{"package": "a", "rule": "BL100", "reason": " "}] | empty
            "waivers": [{"package": "a", "rule": "BL100", "reason": "r", "expires": "01/02/2027"}] | year-month-day
            """)
    void aMistakeIsNamedWithItsLine(String member, String cause) throws IOException {
        String json = "{\n\n" + member + "\n}";
        String message =
                assertThrows(BehaviorLockException.class, () -> parse(json)).getMessage();
        assertTrue(message.contains("policy.json, line 3") && message.contains(cause), message);
        assertFalse(schemaAccepts(json), "the schema must refuse what the reader refuses");
    }

    @Test
    void aWaiverOfARuleThatDoesNotExistIsRefused() {
        String json = "{\"waivers\": [{\"package\": \"a\", \"rule\": \"BL1000\", \"reason\": \"r\"}]}";
        assertTrue(assertThrows(BehaviorLockException.class, () -> parse(json))
                .getMessage()
                .contains("no rule"));
    }

    @ParameterizedTest
    @CsvSource({"90s,90000", "2m,120000", "1h30m,5400000", "500ms,500", "1m500ms,60500"})
    void durationsHaveUnits(String text, long millis) {
        assertEquals(
                millis,
                parse("{\"limits\": {\"timeout\": \"" + text + "\"}}")
                        .limits()
                        .wallTime()
                        .toMillis());
    }

    @Test
    void aRangeThatWouldBlockNothingIsRefusedInCodeToo() {
        assertThrows(
                IllegalArgumentException.class, Policy.builder().blockedPackages(List.of("left-pad@^1.0.0"))::build);
    }
}
