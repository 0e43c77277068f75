package dev.behaviorlock.quarantine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.quarantine.fixture.Change;
import dev.behaviorlock.quarantine.fixture.Results;
import dev.behaviorlock.quarantine.operation.NodeProgram;
import dev.behaviorlock.quarantine.operation.Operation;
import dev.behaviorlock.quarantine.operation.OperationContext;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The contract on bubblewrap, and the cases that do not depend on the backend. */
class BubblewrapOperationsTest extends OperationsContract {
    @Override
    Policy policy() {
        return Policy.builder().backend("bwrap").build();
    }

    static Stream<Arguments> evasions() {
        String wrong = SUM.replace('+', '-');
        return Stream.of(
                Arguments.of("tests-incomplete", "module.exports = () => process.exit(0);"),
                Arguments.of("tests-incomplete", "module.exports = () => process.reallyExit(0);"),
                Arguments.of("tests-failed", wrong + "process.on('exit', () => { process.exitCode = 0; });"),
                Arguments.of("no-tests", "process.emit('beforeExit'); process.exit(0);"),
                Arguments.of("runner-failed", "process.kill(process.ppid, 'SIGKILL'); process.exit(0);"));
    }

    @ParameterizedTest
    @MethodSource("evasions")
    void leavingEarlyIsNoPass(String code, String source) {
        Results.expect(Status.FAILED, code, nodeTest(Map.of("sum.js", source)));
    }

    @Test
    void newTestsAndHelpersPassAndASkippedTestIsNoticed() {
        Result result = nodeTest(Map.of(
                "test/sum.test.js", TESTS.replace("it('adds'", "it.skip('adds'"),
                "test/helper.js", "exports.x = 1;",
                "new one.test.mjs", """
                import test from 'node:test';
                test('nests', async (t) => { await t.test('inner', () => console.log('\\ud800 output')); });
                test.todo('some day', () => { throw new Error(); });
                """));

        Results.expect(Status.PASSED, "tests-removed", result);
        JsonValue details = Results.json(result).get("details");
        assertEquals(
                List.of("test/sum.test.js: adds"),
                details.get("noLongerPassing").asStrings());
        assertEquals(
                List.of("test/helper.js"),
                details.get("patched").get("filesWithoutTests").asStrings());
        assertEquals(3, details.get("patched").get("passed").asInt());
    }

    @Test
    void aTreeWithoutTestsFails() {
        Change change = Change.of(temp, Map.of("a.js", "1"), Map.of("a.js", "2"));
        Results.expect(
                Status.FAILED,
                "no-tests",
                quarantine().run(change.request("node-test/v1").build()));
    }

    /** Keeps what an expression prints. */
    private record Custom(String id, String script) implements Operation {
        @Override
        public Needs needs() {
            return Needs.TREE;
        }

        @Override
        public Limits limits() {
            return Limits.builder().outputBytes(4096).build();
        }

        @Override
        public Outcome run(OperationContext context) {
            byte[] printed = context.run(NodeProgram.builder()
                            .arguments(List.of("-p", script))
                            .build())
                    .stdout();
            context.attach("printed", printed);
            return Outcome.builder()
                    .details(Map.of("printed", new String(printed, UTF_8)))
                    .build();
        }
    }

    @Test
    void anEmbeddersOperationSeesThePatchedTreeWithinItsOwnLimits() throws IOException {
        Quarantine.Builder builder = Quarantine.builder()
                .policy(policy())
                .register(new Custom("show/v1", "fs.readFileSync('a.js', 'utf8')"))
                .register(new Custom("flood/v1", "'x'.repeat(100_000)"));
        Change change = Change.of(temp, Map.of("a.js", "1"), Map.of("a.js", "2"));

        Result result = builder.build().run(change.request("show/v1").build(), temp.resolve("r.json"));

        assertEquals(Map.of("printed", "2\n"), result.details());
        assertEquals("2\n", Files.readString(temp.resolve("r.json.printed")));
        Results.expect(
                Status.BLOCKED,
                "limit-exceeded",
                builder.build().run(change.request("flood/v1").build()));
        assertThrows(IllegalArgumentException.class, () -> builder.register(new Custom("node-test/v1", "")));
        assertThrows(IllegalArgumentException.class, () -> builder.register(new Custom("unversioned", "")));
    }
}
