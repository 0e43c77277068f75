package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.act;
import static dev.behaviorlock.report.Samples.adding;
import static dev.behaviorlock.report.Samples.bothPhases;
import static dev.behaviorlock.report.Samples.change;
import static dev.behaviorlock.report.Samples.diff;
import static dev.behaviorlock.report.Samples.read;
import static dev.behaviorlock.report.Samples.review;
import static dev.behaviorlock.report.Samples.running;
import static dev.behaviorlock.report.Samples.update;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextReportTest {
    private static final RenderOptions VERBOSE =
            RenderOptions.builder().verbose(true).build();

    @Test
    void theManualShowsWhatAnUpdateReallyPrints() throws IOException {
        String text = write(ReportFormat.TEXT, update());
        String manual = Files.readString(Path.of("../docs/reports.md"));

        assertTrue(withoutDates(manual).contains("```text\n" + withoutDates(text) + "```"), text);
    }

    /** A suggested waiver expires some days from today. */
    private static String withoutDates(String text) {
        return text.replaceAll("\\d{4}-\\d\\d-\\d\\d", "DATE");
    }

    @Test
    void lowFindingsAreCountedUnlessTheyAreAskedForOrFailTheRun() {
        Report report = adding(read("/etc/hosts"));

        assertFalse(write(ReportFormat.TEXT, report).contains("/etc/hosts"));
        assertTrue(write(ReportFormat.TEXT, report, VERBOSE).contains("read /etc/hosts"));
        assertTrue(write(
                        ReportFormat.TEXT,
                        report,
                        RenderOptions.builder().threshold(ReviewLevel.LOW).build())
                .contains("read /etc/hosts"));
    }

    @Test
    void aLongListIsFoldedButNeverOneOfSecrets() {
        Report writes = adding(IntStream.range(0, 50)
                .mapToObj(i -> act("app", BehaviorType.FILESYSTEM_WRITE, "write", "$TMP/" + i, i + 1))
                .toArray(Behavior[]::new));
        Report secrets = adding(
                IntStream.range(0, 50).mapToObj(i -> read("$HOME/.ssh/" + i)).toArray(Behavior[]::new));

        assertEquals(3, lines(write(ReportFormat.TEXT, writes), "write $TMP/"));
        assertEquals(1, lines(write(ReportFormat.TEXT, writes), "and 47 more"));
        assertEquals(50, lines(write(ReportFormat.TEXT, writes, VERBOSE), "write $TMP/"));
        assertEquals(50, lines(write(ReportFormat.TEXT, secrets), "read $HOME/.ssh/"));
    }

    @Test
    void aChangedCommandStandsBesideTheOldOneAndPaddingIsDisclosed() {
        String padded = "node a.js" + " ".repeat(500) + "&& node b.js";
        Report report = diff(running("1.0.0", script("node a.js")), running("1.1.0", script(padded)));

        assertEquals(1, lines(write(ReportFormat.TEXT, report), "was: `postinstall: node a.js`"));
        assertEquals(1, lines(write(ReportFormat.TEXT, report), "more characters)"));
        assertEquals(1, lines(write(ReportFormat.TEXT, report, VERBOSE), padded));
    }

    @Test
    void aLongEvidenceLineKeepsThePartThatShowsItsTarget() {
        Behavior lookup = act("app", BehaviorType.NETWORK_DNS, "query", "stats.a.invalid", 1);
        String line = "897   sendmmsg(18, [{" + "msg_name=NULL, ".repeat(20) + "\"\\5stats\\1a\\7invalid\""
                + ", x=0".repeat(50);

        String excerpt = FindingWording.excerpt(line, lookup, 130);

        assertTrue(excerpt.startsWith("sendmmsg(18") && excerpt.contains("\\5stats\\1a\\7invalid"), excerpt);
        assertTrue(excerpt.length() < 140, excerpt);
    }

    @Test
    void aScriptAndItsInterpreterReadAsOneStart() {
        String text = write(
                ReportFormat.TEXT,
                adding(
                        act("app", BehaviorType.PROCESS_EXEC, "exec", "/usr/bin/node", 9, "/usr/bin/npm", "ls"),
                        act("app", BehaviorType.PROCESS_EXEC, "exec", "/usr/bin/npm", 4, "ls")));

        assertEquals(1, lines(text, "npm ls"));
        assertEquals(1, lines(text, "through /usr/bin/node, trace line 9"));
    }

    @Test
    void aReviewAccountsForEveryPackage() {
        String text = write(ReportFormat.TEXT, review());

        assertTrue(text.contains("""
                Packages
                  lost 1.0.0 -> 1.1.0: not observed; `wrong digest`
                  app 1.0.0 -> 1.1.0: 2 critical, 2 high, 1 medium, 1 waived (cached)
                  fresh 3.0.0 (new): no finding above low
                  plain 1.0.0 -> 1.1.0: no script, so not run
                  mac-only 1.0.0 -> 1.1.0: skipped; for another platform: darwin
                """), text);
        assertTrue(text.contains("read $HOME/.npmrc"), text);
    }

    @Test
    void onlyTheFirstPackagesStandBeforeTheFindings() {
        List<PackageChange> others = IntStream.range(0, 30)
                .mapToObj(i -> change("p" + i, ChangeStatus.NO_SCRIPT))
                .toList();

        String text = write(ReportFormat.TEXT, Report.builder().packages(others).build());

        assertEquals(20, lines(text.substring(0, text.indexOf("More packages")), "-> 1.1.0"));
        others.forEach(change -> assertTrue(text.contains(change.name() + " 1.0.0 -> 1.1.0"), text));
    }

    @Test
    void twoPhasesAreToldApart() {
        String text = write(ReportFormat.TEXT, bothPhases());

        assertTrue(text.contains("app@1.1.0 (require, import phase)"), text);
        assertEquals(1, lines(text, "lifecycle phase, backend bwrap"));
        assertEquals(1, lines(text, "import phase, backend bwrap"));
        assertEquals(0, lines(text, "not code that runs on import"));
    }

    @Test
    void colorAddsNothingButColor() {
        String colored = write(
                ReportFormat.TEXT, update(), RenderOptions.builder().color(true).build());
        String plain = write(ReportFormat.TEXT, update());

        assertNotEquals(plain, colored);
        assertEquals(plain, colored.replaceAll("\u001b\\[[0-9;]*m", ""));
    }

    @Test
    void anUnknownFormatIsRefusedWithTheChoices() {
        assertEquals(ReportFormat.SARIF, ReportFormat.of("sarif"));
        assertTrue(assertThrows(IllegalArgumentException.class, () -> ReportFormat.of("xml"))
                .getMessage()
                .contains("text, markdown, json, sarif, html"));
    }

    private static Behavior script(String command) {
        return act("app", BehaviorType.PACKAGE_SCRIPT, "postinstall", command, 1);
    }

    private static long lines(String text, String part) {
        return text.lines().filter(line -> line.contains(part)).count();
    }
}
