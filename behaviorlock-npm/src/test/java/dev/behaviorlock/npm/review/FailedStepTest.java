package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.ReportFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a report says of a step that failed, or that had nothing to do. */
class FailedStepTest extends ProjectFixture {
    private Report diff(Phase phase, FixturePackage older, FixturePackage newer) {
        registry.publish(older, newer);
        try (BehaviorLock lock = builder()
                .policy(Policy.builder().phases(List.of(phase)).build())
                .build()) {
            return lock.diff(PackageRef.registry("kit", older.version()), PackageRef.registry("kit", newer.version()));
        }
    }

    private static FixturePackage kit(String version) {
        return FixturePackage.named("kit", version);
    }

    private static List<StepRecord> steps(Report report) {
        return report.comparisons().get(0).candidate().capture().steps();
    }

    @Test
    void eachStepKeepsTheEndOfItsOwnErrorsWithoutDecoyValues() {
        FixturePackage failing = kit("1.0.1")
                .script("preinstall", "seq 30000 >&2; echo \"bad token $NPM_TOKEN\" >&2; exit 1")
                .script("install", "echo fine >&2")
                .script("postinstall", "printf '\\033[31mno compiler' >&2; exit 2");
        Report report = diff(Phase.LIFECYCLE, kit("1.0.0"), failing);
        String first = steps(report).get(0).errorOutput();
        assertTrue(first.endsWith("30000\nbad token <decoy:env:NPM_TOKEN>") && first.length() <= 4096, first);
        assertEquals("", steps(report).get(1).errorOutput());
        assertEquals("\033[31mno compiler", steps(report).get(2).errorOutput());
        for (ReportFormat format : List.of(ReportFormat.values())) {
            contains(format.render(report), "no compiler");
            assertFalse(format.render(report).contains("\033"), format::toString);
        }
    }

    @Test
    void aFailedImportNamesTheMissingModule() {
        Report report = diff(
                Phase.IMPORT, kit("1.0.0").file("index.js", ""), kit("1.0.1").file("index.js", "require('host')"));
        contains(report.comparisons().get(0).limitations(), "has: Error: Cannot find module 'host'");
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '~',
            value = {"import, import('@scope/host/part.js')", "exercise, require('@scope/host/part')"})
    void codeGetsAnUndeclaredPackageThatTheProjectHas(String phase, String load) {
        policy = Policy.builder().phases(List.of(Phase.of(phase))).build();
        FixturePackage host = FixturePackage.named("@scope/host", "1.0.0").file("part.js", "require('deeper')");
        FixturePackage deeper = FixturePackage.named("deeper", "1.0.0").file("index.js", "");
        FixturePackage needy =
                kit("1.0.1").file("index.js", "Promise.resolve(" + load + ").then(() => " + READS_NPMRC + ")");
        Report report = review(base(host, deeper, kit("1.0.0").file("index.js", "")), head(host, deeper, needy));
        assertEquals(List.of("kit BL100 $HOME/.npmrc"), findings(report));
        assertTrue(steps(report).stream().allMatch(step -> step.exitCode().equals(Optional.of(0))));
        contains(report.packages().get(0).details(), "@scope/host@1.0.0, deeper@1.0.0");
    }

    @Test
    void oneThatTheProjectLacksTooIsThePackagesFailure() {
        policy = Policy.builder().phases(List.of(Phase.IMPORT)).build();
        Report report = review(
                base(kit("1.0.0").file("index.js", "")), head(kit("1.0.1").file("index.js", "require('host')")));
        assertEquals("BL703", report.added().get(0).ruleId().toString());
    }

    @Test
    void anEntryPointThatIsGoneIsAnImportThatNowFails() {
        Report report = diff(
                Phase.IMPORT,
                kit("1.0.0").field("exports", "./index.js").file("index.js", "exports.a = 1;"),
                kit("1.0.1").field("exports", "./index.js"));
        assertEquals(
                List.of("BL703 require"),
                report.added().stream()
                        .map(finding ->
                                finding.ruleId() + " " + finding.behavior().target())
                        .toList());
    }

    @Test
    void aStepThatLoadedNothingDidNotSucceed() {
        String typed = "export const a: number = 1; syntax error";
        Report report = diff(
                Phase.IMPORT,
                kit("1.0.0").field("main", "i.ts").file("i.ts", typed),
                kit("1.0.1").field("main", "i.ts").file("i.ts", typed));
        assertEquals(
                List.of("import"),
                steps(report).stream()
                        .filter(StepRecord::idle)
                        .map(StepRecord::script)
                        .toList());
        contains(ReportFormat.TEXT.render(report), "require failed");
        assertFalse(ReportFormat.TEXT.render(report).contains("import succeeded"));
    }
}
