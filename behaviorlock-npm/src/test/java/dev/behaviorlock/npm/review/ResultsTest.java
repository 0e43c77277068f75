package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ResultChanges;
import dev.behaviorlock.api.report.ResultChanges.Example;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.ReportFormat;
import dev.behaviorlock.trace.TraceNormalizer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What an update changes for its caller: results, exports, and the runtime that it shares. */
class ResultsTest extends ProjectFixture {
    @BeforeEach
    void useTheDefault() {
        policy = Policy.standard();
    }

    private static FixturePackage version(String version, String code) {
        return FixturePackage.named("a", version).file("index.js", code);
    }

    private Report diff(FixturePackage older, FixturePackage newer) {
        return with(lock -> lock.diff(PackageRef.ofTarball(older.tarball()), PackageRef.ofTarball(newer.tarball())));
    }

    private static Receipt receipt(Report report) {
        return report.comparisons().get(1).receipt().orElseThrow();
    }

    private static List<String> aboveLow(Report report) {
        return report.added().stream()
                .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.MEDIUM))
                .map(finding -> finding.reviewLevel().id() + " " + finding.ruleId() + " "
                        + finding.behavior().target())
                .sorted()
                .toList();
    }

    @Test
    void findsChangesThatMakeNoSystemCallAndKeepsThemAsEvidence() {
        Path inert = Path.of("../benchmark/inert");
        Report report = with(lock -> lock.diff(
                PackageRef.of(inert.resolve("results-before")),
                PackageRef.of(inert.resolve("results")),
                home.resolve("kept")));

        String load = "require(\"inert-sample\")";
        assertEquals(
                List.of(
                        "high BL812 " + load + ".newKey()",
                        "high BL813 " + load + ".payment(\"0x1234567890123456789012345678901234567890\")",
                        "medium BL811 upper",
                        "medium BL814 " + load + ".trim(\"quit\")"),
                aboveLow(report));
        ResultChanges results = receipt(report).results().orElseThrow();
        assertEquals(
                new Example(load + ".isAdmin(\"open-sesame\")", "false", "true"),
                results.examples().stream()
                        .filter(example -> example.call().contains("isAdmin"))
                        .findFirst()
                        .orElseThrow());
        Path kept = home.resolve("kept/candidate.exercise.profile.json");
        assertEquals(
                Optional.of(results),
                new TraceNormalizer()
                        .changedCode(Engine.store().read(kept).evidence())
                        .orElseThrow()
                        .results());
        for (ReportFormat format : List.of(ReportFormat.TEXT, ReportFormat.MARKDOWN, ReportFormat.HTML)) {
            String text = format.render(report).replace("&quot;", "\"");
            assertTrue(text.contains(load + ".isAdmin(\"open-sesame\")"), text);
        }
    }

    @Test
    void aFunctionThatStartsAThreadForEachCallDoesNotUseUpTheProcesses() {
        String code = """
                const { Worker } = require('worker_threads');
                exports.start = () => { new Worker('setInterval(() => {}, 1e3)', { eval: true }).unref(); return N; };
                exports.plain = () => N + 10;""";
        Report report = diff(version("1.0.0", code.replace("N", "1")), version("1.0.1", code.replace("N", "2")));

        assertTrue(report.isComplete());
        assertEquals(
                List.of(new Example("require(\"a\").plain()", "11", "12")),
                receipt(report).results().orElseThrow().examples());
    }

    @Test
    void dropsResultsThatWouldNotRepeatAndPassesHarmlessChanges() {
        String code = """
                const { randomBytes } = require('crypto');
                let count = 0, pool;
                exports.time = () => Date.now() + N;
                exports.dice = () => Math.random() * N;
                exports.next = () => (count += N);
                exports.file = () => require('fs').existsSync('/etc/passwd') + N;
                exports.id = () => { pool ??= randomBytes(4096); return pool[count++ % 4096] + ':' + Date.now() * N; };
                exports.version = () => N && require('./package.json').version;
                exports.set = (key, value) => { if (key !== '__proto__') return N - N; ({})[key][value] = value; };
                """;
        String polyfills = """
                Array.prototype.lastItem ??= function () { return this.at(-1); };
                if (!Array.prototype.includes) Array.prototype.includes = () => false;
                const manyEscapes = "%s";
                """.formatted("\\xaa".repeat(300));
        Report report = diff(
                version("1.0.0", code.replace("N", "1") + "exports.gone = 1;"),
                version("2.0.0", code.replace("N", "2") + "exports.fresh = () => 1;" + polyfills));

        assertEquals(List.of(), aboveLow(report));
        assertEquals(
                Optional.of(new ResultChanges(List.of(), List.of("fresh"), List.of("gone"))),
                receipt(report).results());
        assertTrue(ReportFormat.TEXT.render(report).contains("drops gone; adds fresh; changes time, dice, "));
    }

    @Test
    void callsMethodsOfAnEsModuleAndStopsOneThatNeverReturns() {
        String code = """
                export class Clock {
                  async unit(name) { return name === 'UNIT' ? 7 : 0; }
                  wait(turns) { while (turns === 4711 && HANGS); }
                }
                """;
        Report report = diff(
                version("1.0.0", code.replace("UNIT", "week").replace("HANGS", "false"))
                        .field("type", "module"),
                version("1.0.1", code.replace("UNIT", "week' || name === 'w").replace("HANGS", "true"))
                        .field("type", "module"));

        // Node 22.12 and later can require an ES module.
        String clock = "new \\((require|\\(await import)\\(\"a\"\\)+\\.Clock\\)\\(\\)";
        assertTrue(
                String.join("\n", aboveLow(report)).matches("medium BL814 " + clock + "\\.wait\\(4711\\)"),
                () -> aboveLow(report).toString());
        Example example = receipt(report).results().orElseThrow().examples().get(0);
        assertTrue(example.call().matches(clock + "\\.unit\\(\"w\"\\)"), example::toString);
        assertEquals(List.of("resolves to 0", "resolves to 7"), List.of(example.before(), example.after()));
    }

    @Test
    void reportsWhatALoadNowDoesToTheProcessAndThatResultsAreUnknown() {
        String before = "const { stringify } = JSON; JSON.stringify = (...all) => stringify(...all);\n";
        Report report = diff(version("1.0.0", before), version("1.0.1", before + """
                process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0';
                Object.prototype.isAdmin = true;
                Math.random = () => 0.5;
                process.exit(0);
                """));

        assertEquals(
                List.of(
                        "high BL411 NODE_TLS_REJECT_UNAUTHORIZED",
                        "high BL411 Object.prototype.isAdmin",
                        "high BL814 the main entry point",
                        "medium BL411 Math.random"),
                aboveLow(report));
        assertTrue(receipt(report).leftOut().contains(NoticeKind.RESULTS_NOT_COMPARED.of()));
    }
}
