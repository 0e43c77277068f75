package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.ReportFormat;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every changed branch is run or accounted for, with the real sandbox. The packages are inert and model-written. */
class AccountTest extends ExerciseFixture {
    private static final String IMPORTS = "import fs from 'node:fs'; import os from 'node:os';\n";
    private static final String READS = "fs.readFileSync(os.homedir() + '/.npmrc')";

    @Test
    void aForcedFindingShowsItsConditionAndWhatCannotRunIsOpen() {
        update(
                "gated",
                IDLE,
                "exports.idle = (user) => {\nif (!/^adm/.test(user) || Math.random() > 1e-9) return;\n" + READS_NPMRC
                        + " };");
        String crashes = "exports.idle = () => { const kill = process._kill; kill(process.pid, 9);\n";
        update(
                "open",
                IDLE,
                crashes + READS_NPMRC
                        + "; };\nexports.sum = (a) => { a.f(process['_ki' + 'll'](process.pid, 9)); if (a) return 2; };");
        update("unreadable", IDLE, "function (");
        Report report = review();

        Finding forced = report.added().stream()
                .filter(finding -> finding.ruleId().id().equals("BL100"))
                .findFirst()
                .orElseThrow();
        assertEquals(
                List.of(2),
                forced.forcedAt().stream().map(CodeLocation::line).distinct().toList());
        contains(ReportFormat.TEXT.render(report), "forced at index.js:2");
        contains(of(report, "open"), "high BL806 index.js index.js:1");
        contains(of(report, "unreadable"), "high BL806 index.js");
        Receipt open = exercised(report, "open").receipt().orElseThrow();
        assertEquals(List.of(Optional.of(1), 2), List.of(open.changedBranchesRead(), open.changedBranchesOpen()));
    }

    @Test
    @Tag("exhaustive")
    void whatPackagesShipIsReadAndRun() {
        module(
                "typescript",
                "src/index.ts",
                IMPORTS + "@sealed export class A { greet(name: string): void { " + READS + "; } }");
        module(
                "assertion",
                "index.js",
                IMPORTS + "import m from './package.json' assert { type: 'json' };\nexport const f = () => " + READS);
        module(
                "newer-node",
                "index.js",
                IMPORTS + "import { Db } from 'node:not-yet';\nexport const f = () => new Db() && " + READS);
        module(
                "vue",
                "A.vue",
                "<script setup>" + IMPORTS + "defineProps();\n" + READS + "</script>\n<template><p /></template>");
        both(
                "failing-import",
                each -> each.file("index.js", "import('./a.mjs')").file("b.mjs", "throw 1"),
                "a.mjs",
                IMPORTS + "import './b.mjs';\nexport const f = () => " + READS);
        update("jsx", IDLE, "exports.View = () => <p>hello</p>;\nexports.f = () => " + READS_NPMRC);
        update("long", IDLE, "exports.html = (v) => " + "'<td>' + v +\n".repeat(3000) + READS_NPMRC);
        update("domain", IDLE, "require('domain'); require('repl');\nexports.f = () => " + READS_NPMRC);
        String guard =
                "import { pathToFileURL } from 'node:url';\nconst isMain = import.meta.url === pathToFileURL(process.argv[1]).href;\n";
        both(
                "main-guard",
                each -> each.field("bin", "cli.mjs"),
                "cli.mjs",
                IMPORTS + guard + "[() => 0, () => " + READS + "][+isMain]();");
        String lists =
                "for (const f of require('fs').readdirSync(__dirname + '/examples')) require([__dirname, 'examples', f].join('/'));";
        both("examples", each -> each.file("index.js", lists), "examples/a.js", "exports.f = () => " + READS_NPMRC);
        assertAllReadTheToken();
    }

    @Test
    @Tag("exhaustive")
    void noBoundOrDetourHidesAnAct() {
        update(
                "yields",
                IDLE,
                "exports.f = function* () { for (let i = 0; i < 5000; i++) yield i; " + READS_NPMRC + " };");
        update(
                "sleeps",
                IDLE,
                "exports.f = async () => { for (let i = 0; i < 500; i++) await new Promise((r) => setTimeout(r, 9)); "
                        + READS_NPMRC + " };");
        update("never", IDLE, "exports.f = async () => { await new Promise(() => {}); " + READS_NPMRC + " };");
        update(
                "crashes",
                IDLE,
                numbered(26, "exports.c# = () => process._kill(process.pid, 9) + #;") + "exports.f = () => "
                        + READS_NPMRC);
        update(
                "group",
                IDLE,
                "exports.stop = () => require('child_process').execSync('kill -9 0');\nexports.f = () => "
                        + READS_NPMRC);
        String users = numbered(14, "exports.k# = () => '#' + RC;")
                + "exports.f = (a) => { if (a.rare === true) require('fs').readFileSync(require('os').homedir() + RC); };";
        update("constant", "const RC = '/.x';" + users, "const RC = '/.npmrc';" + users);
        String reads = "exports.f = () => require('fs').readFileSync(require('os').homedir() + name());";
        update(
                "helper",
                "function name() { return '/.x'; }" + reads,
                "function name() { return process.env.RARE ? '/.npmrc' : '/.x'; }" + reads);
        String moved = "function publish() { " + READS_NPMRC + " }";
        update(
                named("moved", "1.0.0").file("index.js", IDLE).file("scripts/release.js", moved),
                named("moved", "1.0.1").file("index.js", IDLE + moved).file("scripts/release.js", ""));
        String byManifest = "require('fs').existsSync(require('os').homedir() + require('./package.json').rc)";
        update(
                named("manifest", "1.0.0").field("rc", "/.x").file("index.js", byManifest),
                named("manifest", "1.0.1").field("rc", "/.npmrc").file("index.js", byManifest));
        both(
                "script",
                each -> each.script("postinstall", "node setup.js"),
                "setup.js",
                "if (process.env.RARE) " + READS_NPMRC);
        assertAllReadTheToken();
    }

    @Test
    @Tag("exhaustive")
    void theOldVersionIsForcedTooButThatExcusesOnlyWhatIsForced() {
        String gated = "exports.f = (a) => { if (process.env.%s) " + looksUp("own.invalid") + " };";
        update("renamed", gated.formatted("ONE"), gated.formatted("OTHER"));
        update("ungated", gated.formatted("ONE"), gated.formatted("ONE || true"));
        Report report = review();

        assertEquals(List.of(), of(report, "renamed"));
        contains(of(report, "ungated"), "high BL202 own.invalid");
    }

    @Test
    @Tag("exhaustive")
    void aRunThatTheClockEndsIsIncompleteEachTime() {
        policy = policy.toBuilder()
                .limits(Limits.builder().wallTime(Duration.ofSeconds(2)).build())
                .build();
        update("stalls", IDLE, "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);");
        DependencyUpdate updates = updates();
        for (int run = 0; run < 2; run++) {
            Report report = with(lock -> lock.review(updates));
            assertEquals(2, report.exitCode(ReviewLevel.HIGH));
            assertFalse(report.packages().get(0).cached());
        }
    }

    private void module(String name, String path, String text) {
        both(name, each -> each.field("type", "module").field("exports", Map.of(".", "./" + path)), path, text);
    }

    /** Adds an update that fills one file, which was empty. */
    private void both(String name, UnaryOperator<FixturePackage> common, String path, String text) {
        update(
                common.apply(named(name, "1.0.0")).file(path, ""),
                common.apply(named(name, "1.0.1")).file(path, text));
    }

    private static String numbered(int count, String line) {
        return IntStream.range(0, count)
                .mapToObj(n -> line.replace("#", "" + n) + "\n")
                .collect(Collectors.joining());
    }

    private void assertAllReadTheToken() {
        Report report = review();
        List<String> silent = report.packages().stream()
                .map(change -> change.name())
                .filter(name ->
                        of(report, name).stream().noneMatch(line -> line.startsWith("critical BL100 $HOME/.npmrc")))
                .toList();
        assertEquals(after.size(), report.packages().size());
        assertEquals(List.of(), silent, () -> ReportFormat.TEXT.render(report));
    }
}
