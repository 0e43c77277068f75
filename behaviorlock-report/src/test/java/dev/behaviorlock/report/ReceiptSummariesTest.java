package dev.behaviorlock.report;

import static dev.behaviorlock.report.LargeReview.receipt;
import static dev.behaviorlock.report.PackageDecisionTest.assertInOrder;
import static dev.behaviorlock.report.Samples.adding;
import static dev.behaviorlock.report.Samples.change;
import static dev.behaviorlock.report.Samples.diff;
import static dev.behaviorlock.report.Samples.edit;
import static dev.behaviorlock.report.Samples.idle;
import static dev.behaviorlock.report.Samples.read;
import static dev.behaviorlock.report.Samples.running;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.rules.Rules;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReceiptSummariesTest {
    static List<ReportFormat> withSentences() {
        return List.of(ReportFormat.TEXT, ReportFormat.MARKDOWN, ReportFormat.HTML, ReportFormat.SARIF);
    }

    @ParameterizedTest
    @MethodSource("withSentences")
    void aReportCountsForEachPackageAndInAllAndNamesWhatDidNotRun(ReportFormat format) {
        String text = write(format, LargeReview.report());
        for (String part : List.of(
                "959 of 972 changed functions ran",
                "41 of 44 changed functions ran",
                "42 of 42 changed functions ran",
                "lib/retry.js:143",
                "onError43",
                "files that hold no code",
                "personas tried",
                "lib/wallet.js:12:5",
                "call of")) {
            assertTrue(text.contains(part), part + " in " + text);
        }
    }

    @Test
    void soDoesJson() {
        JsonNode json = new JsonMapper().readTree(write(ReportFormat.JSON, LargeReview.report()));
        JsonNode row = json.get("packages")
                .valueStream()
                .filter(one -> one.get("name").asString().equals("ledger-kit"))
                .findFirst()
                .orElseThrow();

        assertEquals(972, json.at("/summary/changedFunctions").asInt());
        assertEquals(959, json.at("/summary/changedFunctionsRun").asInt());
        assertEquals(
                List.of(44, 41),
                List.of(
                        row.get("changedFunctions").asInt(),
                        row.get("changedFunctionsRun").asInt()));
        assertEquals("ledger-kit", json.at("/added/0/source/package").asString());
        assertEquals(12, json.at("/added/0/source/line").asInt());
        assertTrue(json.at("/added/0/source/changed").asBoolean());
        assertEquals("call of Wallet", json.at("/added/0/trigger").asString());
        assertTrue(new JsonMapper()
                .readTree(write(ReportFormat.JSON, adding()))
                .at("/summary/changedFunctions")
                .isNull());
    }

    @Test
    void onlyAFullReceiptReassures() {
        assertEquals(
                new Headline("nothing needs attention; 4 of 4 changed functions ran", ReviewLevel.NONE),
                headline(with(adding(), receipt(4, 4))));
        assertEquals(
                new Headline(
                        "nothing needs attention in what was observed; 3 of 4 changed functions ran", ReviewLevel.LOW),
                headline(with(adding(), receipt(3, 4))));
        assertEquals(ReviewLevel.LOW, headline(adding()).tone());
        Report partly = with(adding(), receipt(4, 4)).toBuilder()
                .packages(List.of(change("app", ChangeStatus.OBSERVED), change("other", ChangeStatus.OBSERVED)))
                .build();
        assertTrue(
                headline(partly).text().contains("in what was observed; the functions of 1 package were not counted"));
    }

    @Test
    void withoutAReceiptTheResultSaysHowManyPackagesRan() {
        Report review = adding().toBuilder()
                .packages(List.of(change("app", ChangeStatus.OBSERVED), change("plain", ChangeStatus.NO_SCRIPT)))
                .build();

        assertEquals(
                "nothing needs attention; 1 of 2 changed packages had code run; --deep runs the rest",
                headline(review).text());
    }

    @Test
    void anUpdateInTwoTreesCountsOnceAndByItsLesserRun() {
        List<Comparison> both = Stream.of(receipt(4, 4), receipt(3, 4))
                .map(one -> with(adding(), one).comparisons().get(0))
                .toList();

        assertTrue(
                headline(Report.builder().comparisons(both).build()).text().endsWith("3 of 4 changed functions ran"));
    }

    @Test
    void staticModeNamesTheFilesAndCountsNoFunction() {
        UnaryOperator<Capture.Builder> inspected = capture -> capture.provenance(Provenance.STATIC);
        Report report = with(
                diff(edit(idle("1.0.0"), inspected), edit(idle("1.1.0"), inspected)),
                receipt(0, 0).toBuilder().functionsCompared(false).build());
        String text = write(ReportFormat.TEXT, report);

        assertInOrder(
                text,
                "not observed: static mode",
                "functions were not compared; 1 file added, 2 changed",
                "added: lib/retry.js");
        assertFalse(text.contains("changed functions ran"), text);
    }

    @ParameterizedTest
    @MethodSource("withSentences")
    void aSkippedOldVersionIsNeitherMissingNorKnownToDiffer(ReportFormat format) {
        Comparison skipped = Rules.standard().judge(running("1.1.0", read("/etc/hosts"))).toBuilder()
                .baselineSkipped(true)
                .limitations(List.of())
                .build();
        String text = write(format, Report.of(skipped));

        assertTrue(text.contains("The old version was not run") && !text.contains("1 low"), text);
        assertFalse(
                text.contains("earlier version") || text.contains("as added") || text.contains("Only in the new"),
                text);
    }

    @ParameterizedTest
    @MethodSource("withSentences")
    void ourOwnLoaderIsNeverTheActor(ReportFormat format) {
        String loader = "/.behaviorlock/load-entry.mjs";
        Behavior act = read("$HOME/.npmrc").toBuilder()
                .occurrences(List.of(Occurrence.builder()
                        .target("$HOME/.npmrc")
                        .program("/usr/bin/node " + loader)
                        .build()))
                .build();
        Profile profile = running("1.1.0", act).toBuilder()
                .processes(List.of(Samples.process(8, 0, "app", "node", loader, "require")))
                .build();

        assertFalse(write(format, diff(running("1.0.0"), profile)).contains(loader));
    }

    private static Report with(Report report, Receipt receipt) {
        return Report.of(
                report.comparisons().get(0).toBuilder().receipt(receipt).build());
    }

    private static Headline headline(Report report) {
        return Headline.of(report, ReviewLevel.HIGH);
    }
}
