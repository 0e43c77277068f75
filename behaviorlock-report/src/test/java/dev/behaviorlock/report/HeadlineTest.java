package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.adding;
import static dev.behaviorlock.report.Samples.change;
import static dev.behaviorlock.report.Samples.diff;
import static dev.behaviorlock.report.Samples.edit;
import static dev.behaviorlock.report.Samples.idle;
import static dev.behaviorlock.report.Samples.read;
import static dev.behaviorlock.report.Samples.running;
import static dev.behaviorlock.report.Samples.shapes;
import static dev.behaviorlock.report.Samples.step;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.report.Acceptance;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.report.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class HeadlineTest {
    private static final String REASSURING = "nothing needs attention";

    private static final List<StepRecord> NO_ENTRY_POINT = List.of(
            step("app", "", 3).toBuilder().script("find").observed(false).build(),
            step("app", "", 0).toBuilder().script("require").build());

    @Test
    void anImportWithNoEntryPointNeitherSucceededNorFailed() {
        Report report = both(capture -> capture.phase(Phase.IMPORT).steps(NO_ENTRY_POINT));

        assertEquals("unsupported: no entry point, nothing was imported", result(report));
        assertFalse(Pattern.compile("succeeded|failed")
                .matcher(write(ReportFormat.TEXT, report))
                .find());
    }

    @Test
    void onePackageWithoutAnEntryPointDoesNotMeanThatNothingWasImported() {
        List<Comparison> comparisons = Stream.of(
                        both(capture -> capture.phase(Phase.IMPORT).steps(NO_ENTRY_POINT)),
                        both(capture -> capture.phase(Phase.IMPORT)))
                .map(report -> report.comparisons().get(0))
                .toList();

        assertEquals(
                "nothing needs attention in what was observed; 1 package had no entry point",
                result(Report.builder().comparisons(comparisons).build()));
    }

    @Test
    void theLevelDecidesTheWords() {
        assertEquals("nothing needs attention", result(adding()));
        assertEquals("nothing needs attention (1 low)", result(adding(read("/etc/hosts"))));
        assertEquals("worth a look: 1 medium; nothing high or critical", result(adding(read("/.dockerenv"))));
        assertEquals("needs review: 1 critical, 1 low", result(adding(read("/etc/hosts"), read("$HOME/.npmrc"))));
    }

    @Test
    void theVerdictIsInTheJsonAndDecidesTheExitCode() {
        Report inspected = both(capture -> capture.provenance(Provenance.STATIC).steps(List.of()));
        assertVerdict(Verdict.QUIET, 0, adding(read("/etc/hosts")));
        assertVerdict(Verdict.QUIET, 0, Report.builder().build());
        assertVerdict(Verdict.WORTH_A_LOOK, 0, adding(read("/.dockerenv")));
        assertVerdict(Verdict.NEEDS_REVIEW, 1, adding(read("$HOME/.npmrc")));
        assertVerdict(Verdict.NOT_OBSERVED, 0, inspected);
        assertVerdict(Verdict.NOT_OBSERVED, 0, reviewOf(ChangeStatus.SKIPPED));
        assertVerdict(
                Verdict.NOT_OBSERVED,
                0,
                Report.builder().addUnreviewedLockfiles("web/yarn.lock").build());
        assertVerdict(Verdict.NOT_OBSERVED, 0, withFindingsOf(adding(read("/.dockerenv")), inspected, null));
        assertVerdict(Verdict.NEEDS_REVIEW, 1, withFindingsOf(adding(read("$HOME/.npmrc")), inspected, null));
        assertVerdict(
                Verdict.ACCEPTED, 0, withFindingsOf(adding(read("$HOME/.npmrc")), adding(), Acceptance.THIS_CHANGE));
        assertVerdict(Verdict.QUIET, 0, withFindingsOf(adding(read("$HOME/.npmrc")), adding(), Acceptance.BASE));
        assertVerdict(Verdict.INCOMPLETE, 2, reviewOf(ChangeStatus.FAILED));
    }

    @Test
    void anIncompletePairSaysWhyAndWhetherARetryCanHelp() {
        Report timedOut = both(capture -> capture.outcome(RunOutcome.TIMED_OUT));
        Report brokenDriver = both(capture -> capture.phase(Phase.DRIVER).steps(List.of(step("app", "", 1))));

        assertEquals(Optional.empty(), adding().failureReason());
        assertEquals(Optional.of(FailureReason.INCOMPLETE_RUN), timedOut.failureReason());
        assertTrue(write(ReportFormat.JSON, timedOut).contains("\"failureReason\": \"incomplete-run\""));
        assertEquals(
                Optional.of(FailureReason.BAD_INPUT),
                timedOut.toBuilder()
                        .addAllComparisons(brokenDriver.comparisons())
                        .build()
                        .failureReason());
    }

    private static Report withFindingsOf(Report source, Report report, Acceptance acceptance) {
        return Report.of(report.comparisons().get(0).toBuilder()
                .added(source.added().stream()
                        .map(finding ->
                                finding.toBuilder().acceptance(acceptance).build())
                        .toList())
                .build());
    }

    private static void assertVerdict(Verdict expected, int exitCode, Report report) {
        assertEquals(expected, report.verdict());
        assertEquals(exitCode, report.exitCode(ReviewLevel.HIGH));
        assertTrue(write(ReportFormat.JSON, report).contains("\"verdict\": \"" + expected.id() + "\""));
    }

    @Test
    void aThresholdCanRaiseTheWordsButNeverLowerThem() {
        assertEquals("needs review: 1 low", result(adding(read("/etc/hosts")), ReviewLevel.LOW));
        assertEquals("needs review: 1 critical", result(adding(read("$HOME/.npmrc")), ReviewLevel.NONE));
    }

    @Test
    void aPackageWithNoScriptSaysSo() {
        assertEquals("nothing needs attention; no install script ran", result(diff(idle("1.0.0"), idle("1.1.0"))));
        assertEquals("nothing needs attention; no install script ran", result(reviewOf(ChangeStatus.NO_SCRIPT)));
        assertTrue(result(diff(running("1.0.0"), idle("1.1.0"))).endsWith("no install script ran in the new version"));
    }

    @Test
    void aTraceWithoutStepsIsNotAPackageWithoutScripts() {
        ArtifactInfo trace = new ArtifactInfo("trace", 1, Digest.of(new byte[1]));
        Profile earlier = idle("1.0.0").toBuilder().artifacts(List.of(trace)).build();

        assertFalse(write(ReportFormat.TEXT, diff(earlier, earlier)).contains("no install script ran"));
    }

    @Test
    void neitherAnInspectedManifestNorARemovedPackageMakesAReviewUnobserved() {
        Report inspected = both(capture -> capture.provenance(Provenance.STATIC).steps(List.of()));
        List<PackageChange> packages = List.of(
                change("app", ChangeStatus.NO_SCRIPT),
                change("gone", ChangeStatus.SKIPPED).toBuilder()
                        .to(Optional.empty())
                        .skipReason(SkipReason.REMOVED)
                        .build());

        assertEquals(
                "nothing needs attention; no install script ran",
                result(inspected.toBuilder().packages(packages).build()));
        assertEquals("no package changed", result(Report.builder().build()));
    }

    @Test
    void theReasonForASkipDecidesAndItsWordsDoNot() {
        PackageChange.Builder skipped = change("dep", ChangeStatus.SKIPPED).toBuilder();
        PackageChange quoting = skipped.skipReason(SkipReason.NOT_FROM_REGISTRY)
                .details(List.of(NoticeKind.NOT_FROM_REGISTRY.of("https://a.invalid/the policy's mode is static")))
                .build();
        PackageChange wordless =
                skipped.skipReason(SkipReason.STATIC_MODE).details(List.of()).build();
        PackageChange plain = change("app", ChangeStatus.NO_SCRIPT);

        assertEquals(
                "nothing needs attention in what was observed; no install script ran; 1 package skipped",
                result(Report.builder().packages(List.of(plain, quoting)).build()));
        assertEquals(
                "not observed: static mode read the manifests and ran nothing; 1 package skipped",
                result(Report.builder().packages(List.of(plain, wordless)).build()));
    }

    @Test
    void aFailedScriptOrAGapQualifiesTheResult() {
        assertEquals(
                "nothing needs attention in what was observed; 1 script failed",
                result(both(capture -> capture.steps(List.of(step("app", "node install.js", 1))))));
        assertEquals(
                "nothing needs attention in what was observed; coverage has gaps",
                result(both(capture -> capture.gaps(List.of(NoticeKind.PACKAGE_NOT_FROM_REGISTRY.of("dep"))))));
        assertTrue(result(both(capture -> capture.provenance(Provenance.EXTERNAL_UNVERIFIED)))
                .endsWith("unverified"));
    }

    @ParameterizedTest
    @MethodSource("withAResult")
    void whatWasNotObservedNeverReassures(ReportFormat format) {
        Profile stopped = edit(running("1.0.0"), capture -> capture.outcome(RunOutcome.TIMED_OUT));
        Map<Report, String> reports = Map.of(
                diff(running("1.0.0"), stopped), "incomplete",
                diff(stopped, running("1.1.0")), "incomplete",
                reviewOf(ChangeStatus.FAILED), "incomplete",
                reviewOf(ChangeStatus.SKIPPED), "no package was observed",
                both(capture -> capture.provenance(Provenance.STATIC).steps(List.of())), "not observed: static mode",
                both(capture -> capture.phase(Phase.IMPORT).steps(NO_ENTRY_POINT)), "unsupported");

        assertTrue(write(format, adding()).contains(REASSURING));
        reports.forEach((report, words) -> {
            String text = write(format, report);
            assertTrue(text.contains(words), text);
            assertFalse(text.contains(REASSURING), text);
            assertFalse(text.contains("no install script ran"), text);
        });
    }

    @ParameterizedTest
    @EnumSource(ReportFormat.class)
    void noFormatCallsAPackageSafeOrMalicious(ReportFormat format) {
        Pattern verdict = Pattern.compile("(?i)\\b(safe|clean|benign|malicious|harmless)\\b");

        Stream.concat(shapes(), Stream.of(adding()))
                .forEach(report ->
                        assertFalse(verdict.matcher(write(format, report)).find()));
    }

    static Stream<ReportFormat> withAResult() {
        return List.of(ReportFormat.values()).stream().filter(format -> format != ReportFormat.CSV);
    }

    private static Report both(UnaryOperator<Capture.Builder> change) {
        return diff(edit(running("1.0.0"), change), edit(running("1.1.0"), change));
    }

    private static Report reviewOf(ChangeStatus status) {
        return Report.builder().packages(List.of(change("dep", status))).build();
    }

    private static String result(Report report) {
        return result(report, ReviewLevel.HIGH);
    }

    /** ReceiptsTest covers the last clauses, on how much code ran. */
    private static String result(Report report, ReviewLevel threshold) {
        return Headline.of(report, threshold).text().replaceAll("; \\d+ of \\d+ .*", "");
    }
}
