package dev.behaviorlock.report;

import static dev.behaviorlock.report.PackageDecisionTest.assertInOrder;
import static dev.behaviorlock.report.Samples.act;
import static dev.behaviorlock.report.Samples.adding;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ResultChanges;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MarkdownReportTest {
    static Report quiet() {
        Report large = LargeReview.report();
        List<Comparison> five = large.comparisons().subList(5, 10).stream()
                .map(one -> one.toBuilder()
                        .receipt(one.receipt().orElseThrow().toBuilder()
                                .changedBranches(44)
                                .changedBranchesRun(41)
                                .changedBranchesRead(3)
                                .changedFunctionNames(List.of("parse", "format"))
                                .results(new ResultChanges(
                                        List.of(new ResultChanges.Example("require(\"a\")(\"@all\")", "1", "2")),
                                        List.of("format"),
                                        List.of()))
                                .build())
                        .build())
                .toList();
        return large.toBuilder()
                .publications(five.stream()
                        .map(one -> new Publication(
                                one.candidate().subject().name(),
                                "1.0.0",
                                "1.1.0",
                                Optional.of(Instant.EPOCH),
                                Optional.of("GitHub Actions"),
                                true,
                                Optional.of(true),
                                false,
                                false))
                        .toList())
                .comparisons(five)
                .packages(five.stream()
                        .map(one -> Samples.change(one.candidate().subject().name(), ChangeStatus.OBSERVED))
                        .toList())
                .build();
    }

    private static String beforeTheFold(Report report) {
        String markdown = write(ReportFormat.MARKDOWN, report);
        return markdown.substring(0, markdown.indexOf("<details>"));
    }

    @Test
    void aQuietCommentIsTheVerdictATableAndOneFold() {
        String markdown = write(ReportFormat.MARKDOWN, quiet());
        String open = beforeTheFold(quiet());

        assertTrue(open.split("[\\s|]+").length <= 120, open);
        assertInOrder(
                open,
                "nothing needs attention",
                "| `quiet-library-1` | `1.0.0` -> `1.1.0` | adds `format`... | 41 of 44 (3 read) | 1970-01-01 by trusted publishing, provenance claimed |");
        assertEquals(markdown.indexOf("<details>"), markdown.lastIndexOf("<details>"));
        assertFalse(open.contains("###") || open.contains("low"), open);
        assertInOrder(
                markdown,
                "<details>",
                "5 behaviors not compared with an old version",
                "observation.md#what-is-not-seen",
                "`quiet-library-1@1.1.0`: adds `format`; changes `parse`",
                "- `require(\"a\")(\"@all\")`\n    - was `1`, is now `2`");
        assertFalse(markdown.contains("seen only in Node"), markdown);
    }

    @Test
    void standingLimitsAndUncomparedBehaviorsAreListedOnRequest() {
        String verbose = write(
                ReportFormat.MARKDOWN,
                quiet(),
                RenderOptions.builder().verbose(true).build());

        assertInOrder(verbose, "read /etc/hosts", "seen only in Node");
    }

    @Test
    void aFindingIsShownAndItsTraceLineFolded() {
        String open = beforeTheFold(LargeReview.report());

        assertInOrder(
                open,
                "Needs attention",
                "| `ledger-kit` |",
                "| `sys-facts` |",
                "| `quiet-library-",
                "29 more rows under Details",
                "### Critical",
                "fs.readFileSync");
        assertFalse(open.contains("trace line"), open);
        assertTrue(write(ReportFormat.MARKDOWN, LargeReview.report()).contains("`read $HOME/.npmrc`, trace line 40"));
    }

    @Test
    void aPackageCannotAddACell() {
        Report report = Report.builder()
                .packages(List.of(Samples.change("a | reviewed \\| b", ChangeStatus.NO_SCRIPT)))
                .build();

        beforeTheFold(report)
                .lines()
                .filter(line -> line.startsWith("|"))
                .forEach(line ->
                        assertEquals(6, line.chars().filter(c -> c == '|').count(), line));
    }

    @Test
    void aRequestIsOneFindingAndTheJsonKeepsEachBehavior() {
        Report report = adding(
                act("app", BehaviorType.NETWORK_DNS, "query", "a.invalid", 1),
                act("app", BehaviorType.NETWORK_CONNECT, "connect", "a.invalid:443", 2),
                act("app", BehaviorType.NETWORK_REQUEST, "https", "a.invalid:443", 3, "GET"),
                act("app", BehaviorType.NETWORK_DNS, "query", "other.invalid", 4));

        assertInOrder(beforeTheFold(report), "needs review: 2 high", "BL201", "with BL202: `look up a.invalid`");
        assertTrue(write(ReportFormat.JSON, report).contains("BL200"));
    }

    @Test
    void aCopiedDirectoryIsOneFinding() {
        Report report = adding(IntStream.range(0, 39)
                .mapToObj(i -> act("app", BehaviorType.FILESYSTEM_WRITE, "write", "$HOME/.tool/skills/" + i, i + 1))
                .toArray(Behavior[]::new));

        assertEquals(1, ReportedFinding.acts(report).size());
        assertTrue(
                beforeTheFold(report).contains("one of 39 writes under `$HOME/.tool/skills`"), beforeTheFold(report));
    }

    @Test
    void anActUnderSeveralPersonasOrInTwoPhasesIsOneFinding() {
        Comparison comparison = adding(Stream.of("darwin", "linux", "win32")
                        .map(system -> act("app", BehaviorType.NETWORK_DNS, "query", system + ".invalid", 1))
                        .toArray(Behavior[]::new))
                .comparisons()
                .get(0);
        List<Finding> atOneLine = comparison.added().stream()
                .map(finding -> finding.toBuilder().source(LargeReview.SOURCE).build())
                .toList();
        List<Finding> posed = atOneLine.stream()
                .map(finding ->
                        finding.toBuilder().persona(finding.behavior().target()).build())
                .toList();

        assertEquals(1, acts(comparison.toBuilder().added(posed).build()));
        assertEquals(3, acts(comparison.toBuilder().added(atOneLine).build()));
        assertEquals(3, acts(comparison, comparison.toBuilder().added(atOneLine).build()));
    }

    private static int acts(Comparison... comparisons) {
        return ReportedFinding.acts(
                        Report.builder().comparisons(List.of(comparisons)).build())
                .size();
    }
}
