package dev.behaviorlock.quarantine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.quarantine.fixture.Repo;
import dev.behaviorlock.quarantine.operation.Reason;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A report that would be a pass, with one part forged or missing. */
class TestLogTest {
    private static final String MARK = "nonce:" + HexFormat.of().formatHex("/work/t.js".getBytes(UTF_8)) + ";";
    private static final String END = "{\"event\":\"end\"}\n";
    private static final String REPORT = event("enqueue", "file") + event("enqueue", "test") + event("pass", "test")
            + "{\"event\":\"stdout\",\"text\":\"" + MARK + "\"}\n" + END;

    private static String event(String event, String kind) {
        return "{\"event\":\"" + event + "\",\"kind\":\"" + kind
                + "\",\"file\":\"t.js\",\"name\":\"n\",\"excused\":false,\"message\":\"\"}\n";
    }

    static Stream<Arguments> reports() {
        return Stream.of(
                Arguments.of("", 0, REPORT),
                Arguments.of("runner-failed", 1, REPORT),
                Arguments.of("runner-failed", 9, REPORT.replace(END, "")),
                Arguments.of("worker-failed", 9, ""),
                Arguments.of("runner-failed", 0, REPORT.replace(END, "")),
                Arguments.of("report-forged", 0, REPORT + END),
                Arguments.of("report-forged", 0, "ok 1\n" + REPORT),
                Arguments.of("tests-failed", 0, event("fail", "test") + REPORT),
                Arguments.of("tests-incomplete", 0, REPORT.replace("nonce", "guess")),
                Arguments.of("tests-incomplete", 0, event("enqueue", "test") + REPORT));
    }

    @Test
    void aModuleHasItsPathAlsoWhereNodeGivesItsUrl(@TempDir Path temp) throws IOException {
        new Repo(temp)
                .write("reporter.cjs", BuiltIn.scripts("test-reporter.cjs").get("test-reporter.cjs"));
        String file = temp.toRealPath().resolve("a b.test.mjs").toUri().toString();
        String script = """
                const events = [{ type: 'test:pass', data: { name: 'n', nesting: 0, file: process.argv[1] } }];
                stream.Readable.from(require('./reporter.cjs')(events)).pipe(process.stdout);
                """;

        TestLog log = new TestLog(Optional.empty(), Repo.exec(temp, List.of("node", "-e", script, file)), "nonce");

        assertEquals(List.of(new TestLog.Test("a b.test.mjs", "n")), log.passed());
    }

    @ParameterizedTest
    @MethodSource("reports")
    void theHostDecides(String code, int exitCode, String report) {
        TestLog log = new TestLog(
                Optional.of(StepResult.builder().exitCode(exitCode).build()), report.getBytes(UTF_8), "nonce");
        assertEquals(code, log.problems().stream().map(Reason::code).collect(Collectors.joining()));
    }
}
