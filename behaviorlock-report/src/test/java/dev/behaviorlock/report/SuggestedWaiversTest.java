package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.act;
import static dev.behaviorlock.report.Samples.running;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.rules.Rules;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

class SuggestedWaiversTest {
    private static final String WORKFLOWS = "$WORK/.github/workflows/";
    private static final Pattern ENTRY =
            Pattern.compile("\\{\"package\": .*\"reason\": \"WHY\", \"expires\": \"[-0-9]+\"}");
    private static final List<ReportFormat> SUGGESTING =
            List.of(ReportFormat.TEXT, ReportFormat.MARKDOWN, ReportFormat.HTML);

    @Test
    void manyTargetsAreWaivedOneByOneAndTheNextIsNot() {
        List<String> seen =
                IntStream.range(0, 8).mapToObj(i -> WORKFLOWS + "a::b##" + i).toList();
        Report report = writing(seen, List.of());
        assertTrue(report.highestReviewLevel().reaches(ReviewLevel.HIGH));

        for (ReportFormat format : List.of(ReportFormat.values())) {
            List<Waiver> waivers = suggested(format, report);
            assertEquals(
                    SUGGESTING.contains(format) ? seen : List.of(),
                    waivers.stream().map(Waiver::target).toList(),
                    format.id());
        }
        List<Waiver> waivers = suggested(ReportFormat.TEXT, report);
        LocalDate inFourMonths = LocalDate.now(ZoneOffset.UTC).plusMonths(4);
        waivers.forEach(waiver -> assertTrue(waiver.expires().orElseThrow().isBefore(inFourMonths)));
        assertEquals(ReviewLevel.NONE, writing(seen, waivers).highestReviewLevel());
        assertEquals(
                report.highestReviewLevel(),
                writing(List.of(WORKFLOWS + "later.yml"), waivers).highestReviewLevel());
    }

    static List<String> namesThatNoPatternMatchesAlone() {
        return List.of("*", "**", "*.yml", "x".repeat(400));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("namesThatNoPatternMatchesAlone")
    void aPackageCannotWidenItsOwnWaiver(String name) {
        Report report = writing(List.of(WORKFLOWS + name, WORKFLOWS + "plain.yml"), List.of());

        for (ReportFormat format : SUGGESTING) {
            assertEquals(
                    List.of(WORKFLOWS + "plain.yml"),
                    suggested(format, report).stream().map(Waiver::target).toList());
            assertTrue(format.render(report).contains("No waiver is suggested for 1 finding"), format.id());
        }
    }

    @Test
    void nothingIsSaidOfLeftOutFindingsWhenThereAreNone() {
        Report report = writing(List.of(WORKFLOWS + "plain.yml"), List.of());
        SUGGESTING.forEach(format -> assertFalse(format.render(report).contains("No waiver")));
    }

    private static Report writing(List<String> paths, List<Waiver> waivers) {
        Behavior[] writes = paths.stream()
                .map(path -> act("app", BehaviorType.FILESYSTEM_WRITE, "write", path, 1))
                .toArray(Behavior[]::new);
        return Report.of(Rules.builder().waivers(waivers).build().compare(running("1.0.0"), running("1.1.0", writes)));
    }

    private static List<Waiver> suggested(ReportFormat format, Report report) {
        return ENTRY.matcher(format.render(report).replace("&quot;", "\""))
                .results()
                .map(entry -> PackageDecisionTest.waiver(new JsonMapper().readTree(entry.group())))
                .toList();
    }
}
