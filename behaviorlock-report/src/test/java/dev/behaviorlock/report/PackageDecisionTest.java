package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.act;
import static dev.behaviorlock.report.Samples.adding;
import static dev.behaviorlock.report.Samples.change;
import static dev.behaviorlock.report.Samples.read;
import static dev.behaviorlock.report.Samples.review;
import static dev.behaviorlock.report.Samples.shapes;
import static dev.behaviorlock.report.Samples.update;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.rules.Rules;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PackageDecisionTest {
    private static final Report LARGE = LargeReview.report();

    static List<ReportFormat> forPeople() {
        return List.of(ReportFormat.TEXT, ReportFormat.MARKDOWN, ReportFormat.HTML);
    }

    @Test
    void aReviewLeadsWithWhatToDecideAndHowToAcceptIt() {
        assertEquals(
                """
                Needs attention
                  critical: ledger-kit 1.0.0 -> 1.1.0 (updated, production, through checkout > payments)
                    a credential location was accessed ($HOME/.npmrc, at lib/wallet.js:12); a host name was looked up (seeds.invalid, at lib/wallet.js:12)
                    If that is expected, run:
                      behaviorlock accept --base origin/main --head HEAD ledger-kit

                Accepted by this change, for the code owner to check
                  high: @acme/native 1.0.0 -> 1.1.0 (updated, development, a direct dependency)
                    an install script appeared (`node build.js`)

                Worth a look
                  medium: sys-facts 1.0.0 -> 1.1.0 (updated, development, a direct dependency)
                    a program was started or searched for (/usr/bin/uname)""", write(ReportFormat.TEXT, LARGE).lines().skip(3).limit(13).collect(Collectors.joining("\n")));
    }

    @ParameterizedTest
    @MethodSource("forPeople")
    void instructionsComeBeforeFindingsAndSourceBeforeSystemCalls(ReportFormat format) {
        assertInOrder(
                write(format, LARGE), LargeReview.ACCEPT + " ledger-kit", "BL100", "fs.readFileSync", "trace line 40");
        assertInOrder(write(format, review()), "behaviorlock lock", "trace line 40");
    }

    @ParameterizedTest
    @MethodSource("forPeople")
    void everyReportSaysWhatWasNotObserved(ReportFormat format) {
        shapes().forEach(report -> assertTrue(write(format, report).contains("What was not observed")));
    }

    @Test
    void platformPackagesTakeOneLineAndLeaveRoomForEveryRealUpdate() {
        for (ReportFormat format : List.of(ReportFormat.TEXT, ReportFormat.MARKDOWN)) {
            String text = write(format, LARGE);
            assertEquals(
                    1, text.lines().filter(line -> line.contains("@bundler/")).count(), text);
            IntStream.range(0, 43)
                    .forEach(i -> assertTrue(
                            text.replaceAll("`| \\|", "").contains("quiet-library-" + i + " 1.0.0 -> 1.1.0"), text));
            assertFalse(text.contains("did not fit"), text);
        }
    }

    @Test
    void theWaiversThatAReportOffersAcceptItsFindingsAndNoOtherSecret() {
        Report report = update();
        List<Waiver> waivers = write(ReportFormat.TEXT, report)
                .lines()
                .filter(line -> line.contains("{\"package\""))
                .map(line -> line.replaceFirst(",$", ""))
                .map(new JsonMapper()::readTree)
                .map(PackageDecisionTest::waiver)
                .collect(Collectors.toCollection(ArrayList::new));
        report.added().forEach(finding -> finding.waiver().ifPresent(waivers::add));
        Rules rules =
                Rules.builder().waivers(waivers).today(LocalDate.of(2026, 1, 1)).build();
        Comparison comparison = report.comparisons().get(0);
        Behavior other = act("@usage/beacon", BehaviorType.FILESYSTEM_READ, "read", "$HOME/.netrc", 1);

        assertEquals(
                ReviewLevel.MEDIUM,
                Report.of(rules.compare(comparison.baseline().orElseThrow(), comparison.candidate()))
                        .highestReviewLevel());
        assertEquals(
                ReviewLevel.CRITICAL,
                Report.of(rules.judge(Samples.running("1.1.0", other))).highestReviewLevel());
    }

    @Test
    void aNameCannotAddToTheCommandThatAcceptsIt() {
        Behavior act = read("$HOME/.npmrc").toBuilder().owner("a'; id #").build();
        Report report = adding(act).toBuilder().acceptCommand("accept").build();

        assertTrue(write(ReportFormat.TEXT, report).contains("  accept 'a'\\''; id #'\n"));
    }

    @Test
    void acceptedFindingsStayVisibleAndDoNotCount() {
        Report accepted = LARGE.toBuilder()
                .comparisons(LARGE.comparisons().subList(1, 3))
                .packages(List.of())
                .build();
        String text = write(ReportFormat.TEXT, accepted);

        assertEquals(0, accepted.exitCode(ReviewLevel.LOW));
        assertInOrder(
                text,
                "this change accepts findings",
                "(1 accepted by this change, 1 accepted)",
                "ACCEPTED BY THIS CHANGE",
                "BL700",
                "ACCEPTED (",
                "cdn.invalid");
    }

    @Test
    void withSeveralLockfilesEachPackageNamesItsOwn() {
        List<Comparison> comparisons = new ArrayList<>();
        List<PackageChange> packages = new ArrayList<>();
        for (String file : List.of("yarn.lock", "docs/yarn.lock")) {
            SourceLocation at = new SourceLocation(file, 1);
            Comparison comparison = adding(read("$HOME/.npmrc")).comparisons().get(0);
            comparisons.add(comparison.toBuilder()
                    .added(List.of(
                            comparison.added().get(0).toBuilder().location(at).build()))
                    .build());
            packages.add(change("app", ChangeStatus.OBSERVED).toBuilder()
                    .location(at)
                    .build());
        }

        assertInOrder(
                write(
                        ReportFormat.TEXT,
                        Report.builder()
                                .comparisons(comparisons)
                                .packages(packages)
                                .build()),
                "critical: app 1.0.0 -> 1.1.0 (updated, in yarn.lock)",
                "critical: app 1.0.0 -> 1.1.0 (updated, in docs/yarn.lock)",
                "Packages",
                "app in docs/yarn.lock 1.0.0 -> 1.1.0");
    }

    static Waiver waiver(JsonNode json) {
        return Waiver.builder()
                .packageName(json.get("package").asString())
                .rule(RuleId.of(json.get("rule").asString()))
                .target(json.get("target").asString())
                .reason(json.get("reason").asString())
                .expires(LocalDate.parse(json.get("expires").asString()))
                .build();
    }

    static void assertInOrder(String text, String... parts) {
        int at = 0;
        for (String part : parts) {
            at = text.indexOf(part, at);
            assertTrue(at >= 0, part + " is missing or too early in " + text);
        }
    }
}
