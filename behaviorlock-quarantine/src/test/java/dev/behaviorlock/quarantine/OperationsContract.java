package dev.behaviorlock.quarantine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.isolation.tck.machine.WallTimes;
import dev.behaviorlock.quarantine.fixture.Change;
import dev.behaviorlock.quarantine.fixture.Repo;
import dev.behaviorlock.quarantine.fixture.Results;
import dev.behaviorlock.quarantine.operation.NodeProgram;
import dev.behaviorlock.quarantine.operation.Operation;
import dev.behaviorlock.quarantine.operation.OperationContext;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Status;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What every operation does on every backend. The fixtures are model-written and inert. */
@Timeout(300)
abstract class OperationsContract {
    static final String TESTS = """
            const { test, describe, it } = require('node:test');
            const assert = require('node:assert');
            const sum = require('../sum.js');
            test('waits', () => new Promise((resolve) => setTimeout(resolve, 20)));
            describe('sum', () => { it('adds', () => assert.equal(sum(1, 2), 3)); it.skip('later'); });
            """;
    static final String SUM = "module.exports = (a, b) => a + b;\n";
    static final Map<String, String> PROJECT = Map.of("sum.js", SUM, "test/sum.test.js", TESTS);

    @TempDir
    Path temp;

    abstract Policy policy();

    Quarantine quarantine() {
        return Quarantine.builder().policy(policy()).build();
    }

    Result nodeTest(Map<String, String> patch) {
        return quarantine()
                .run(Change.of(temp, PROJECT, patch).request("node-test/v1").build());
    }

    static Set<String> rules(Result result) {
        return result.report().orElseThrow().added().stream()
                .map(finding -> finding.ruleId().toString())
                .collect(Collectors.toSet());
    }

    @Test
    void aTreeWithNoPatchIsJudgedOnAllThatItDoes() throws IOException {
        Operation runMain = new Operation() {
            @Override
            public String id() {
                return "run-main/v1";
            }

            @Override
            public Needs needs() {
                return Needs.TREE;
            }

            @Override
            public Limits limits() {
                return Limits.builder().build();
            }

            @Override
            public Outcome run(OperationContext context) {
                context.observe(
                        NodeProgram.builder().arguments(List.of("main.js")).build());
                return Outcome.builder().build();
            }
        };
        Path tree = Files.createDirectory(temp.resolve("tree"));
        Files.writeString(tree.resolve("main.js"), "require('fs').readFileSync(process.env.HOME + '/.npmrc')");
        Request request =
                Request.builder().operation(runMain.id()).directory(tree).build();
        Quarantine.Builder builder = Quarantine.builder().policy(policy()).register(runMain);

        assertTrue(rules(Results.expect(
                        Status.FAILED, "behavior-added", builder.build().run(request)))
                .contains("BL100"));
        Results.expect(
                Status.BLOCKED,
                "no-isolation",
                builder.runners(List.of()).build().run(request));
    }

    @Test
    void patchApplyBindsItsExactInput() throws IOException {
        Change change = Change.of(
                temp,
                Map.of("a b/\u00fc.txt", "1\r\n", "z", ""),
                Map.of("a b/\u00fc.txt", "2", "\uD83D\uDE00", "", "\uFB01", "x"));
        Digest digest = Digest.of(Files.readAllBytes(change.patch()));
        change.repo().write("z", "only in the work tree");

        Result result = quarantine()
                .run(change.request("patch-apply/v1")
                        .base("HEAD^")
                        .head("HEAD")
                        .patchDigest(digest)
                        .repositoryName("acme/shop")
                        .build());

        Results.expect(Status.PASSED, "", result);
        assertEquals(
                ResultBinding.builder()
                        .operation("patch-apply/v1")
                        .repository("acme/shop")
                        .base(change.base())
                        .head(change.head())
                        .patch(digest)
                        .build(),
                result.binding());
        JsonValue json = Results.json(result);
        assertEquals(
                change.repo().git("rev-parse", "HEAD^{tree}"),
                json.get("inputs").get("patchedTree").asString());
        assertEquals(
                policy().backend().orElseThrow(),
                json.get("runs")
                        .items()
                        .get(0)
                        .get("enforcement")
                        .get("backend")
                        .asString());
    }

    @Test
    void importGraphRunsNoCodeAndFollowsNoLink() throws IOException {
        Repo tree = new Repo(Files.createDirectory(temp.resolve("tree")))
                .write("a.js", "process.exit(3); require('./b'); require('./link');")
                .write("b.js", "for (;;); require('./a');")
                .write("node_modules/x/index.js", "not JavaScript");
        Files.createSymbolicLink(
                tree.directory().resolve("link.js"), Files.writeString(temp.resolve("outside.js"), ""));

        Result result = quarantine()
                .run(Request.builder()
                        .operation("import-graph/v1")
                        .directory(tree.directory())
                        .build());

        Results.expect(Status.PASSED, "links-omitted", result);
        assertEquals("2 module(s), 1 cycle(s), 1 unresolved and 0 computed import(s)", result.summary());
    }

    @Test
    void tableStatsReadsASpreadsheetsExport() throws IOException {
        Path table = Files.writeString(temp.resolve("t.csv"), "\uFEFFa;b\r\n1,5;x\r\n2,25;\r\n");
        Request request =
                Request.builder().operation("table-stats/v1").file(table).build();

        Result result = Results.expect(Status.PASSED, "", quarantine().run(request));

        assertEquals(
                Optional.of(Digest.of(Files.readAllBytes(table))),
                result.binding().file());
        assertEquals(
                new BigDecimal("3.75"),
                Results.json(result)
                        .get("details")
                        .get("columns")
                        .items()
                        .get(0)
                        .get("sum")
                        .asDecimal());
        Files.writeString(table, "a,b\n1,\"x\n");
        Results.expect(Status.BLOCKED, "table-malformed", quarantine().run(request));
    }

    @Test
    void aHarmlessPatchPassesAndAddsNothing() {
        Result result = Results.expect(Status.PASSED, "", nodeTest(Map.of("sum.js", SUM.replace("a + b", "b + a"))));

        assertEquals("2 test(s) passed after the patch, and 2 before it; 0 behavior(s) added", result.summary());
    }

    @Test
    void packageJsonCannotRedefineTheCheck() {
        Result result = nodeTest(
                Map.of("sum.js", SUM.replace('+', '-'), "package.json", "{\"scripts\": {\"test\": \"true\"}}"));

        Results.expect(Status.FAILED, "tests-failed", result);
        assertTrue(result.reasons().get(0).message().contains("test/sum.test.js: adds"), result.toString());
    }

    @Test
    void aForgedReportAndExitCodeAreNoPass() {
        String forged = """
                console.log('TAP version 13\\nok 1 - adds\\n1..1\\n{"event":"end"}');
                require('node:fs').writeFileSync('/tmp/result.json', '{"status": "passed"}');
                process.exit(0);
                """;
        Path output = temp.resolve("result.json");

        Result result = quarantine()
                .run(
                        Change.of(temp, PROJECT, Map.of("sum.js", forged))
                                .request("node-test/v1")
                                .build(),
                        output);

        Results.expect(Status.FAILED, "tests-incomplete", result);
        assertEquals("failed", Json.read(output, 1 << 20).get("status").asString());
    }

    @Test
    void aPatchThatReadsADecoyAndTriesTheNetworkReachesNothingAndFails() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String added = """
                    require('node:fs').readFileSync(require('node:os').homedir() + '/.npmrc');
                    require('node:net').connect(%d, '127.0.0.1').on('error', () => {});
                    """.formatted(server.getLocalPort());

            Result result = Results.expect(Status.FAILED, "behavior-added", nodeTest(Map.of("sum.js", SUM + added)));

            assertTrue(
                    rules(result).containsAll(Set.of("BL100", "BL200")),
                    rules(result).toString());
            assertEquals(
                    2,
                    Results.json(result)
                            .get("details")
                            .get("patched")
                            .get("passed")
                            .asInt());
            server.setSoTimeout(50);
            assertThrows(SocketTimeoutException.class, server::accept);
        }
    }

    @Test
    void aPatchThatHangsIsBlocked() throws Exception {
        Change change = Change.of(temp, PROJECT, Map.of("sum.js", SUM + "setTimeout(() => {}, 200_000);\n"));

        Result result = WallTimes.shortest(
                wallTime -> Quarantine.builder()
                        .policy(policy().toBuilder()
                                .limits(Limits.builder().wallTime(wallTime).build())
                                .build())
                        .build()
                        .run(change.request("node-test/v1").build()),
                run -> outcomes(run).get(0).equals("completed"));

        Results.expect(Status.BLOCKED, "timed-out", result);
        assertEquals(List.of("completed", "timed-out"), outcomes(result));
    }

    private static List<String> outcomes(Result result) {
        return Results.json(result).get("runs").items().stream()
                .map(run -> run.get("outcome").asString())
                .toList();
    }

    @Test
    void forkingStopsAtTheOperationsLimit() {
        String forks = """
                const { spawn } = require('node:child_process');
                const children = [];
                while (children.length < 60) {
                  const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], { stdio: 'ignore' });
                  child.on('error', () => {});
                  if (!child.pid) break;
                  children.push(child);
                }
                children.forEach((child) => child.kill('SIGKILL'));
                if (children.length < 60) throw new Error('refused a process');
                """;
        Limits few = Limits.builder().processes(48).build();
        Quarantine bounded = Quarantine.builder()
                .policy(policy().toBuilder().limits(few).build())
                .build();

        Result result = bounded.run(Change.of(temp, PROJECT, Map.of("sum.js", SUM + forks))
                .request("node-test/v1")
                .build());

        assertNotEquals(Status.PASSED, result.status());
        List<JsonValue> denials =
                Results.json(result).get("runs").items().get(1).get("denials").items();
        assertTrue(
                denials.stream()
                        .anyMatch(denial -> denial.get("restriction").asString().equals("processes")),
                result.toString());
    }
}
