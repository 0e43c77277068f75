package dev.behaviorlock.rules;

import static dev.behaviorlock.rules.Samples.added;
import static dev.behaviorlock.rules.Samples.edit;
import static dev.behaviorlock.rules.Samples.profile;
import static dev.behaviorlock.rules.Samples.read;
import static dev.behaviorlock.rules.Samples.step;
import static dev.behaviorlock.rules.Samples.supplied;
import static dev.behaviorlock.rules.Samples.with;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.profile.Coverage;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LimitationsTest {
    @Test
    void aFailedScriptIsNamedWithItsSide() {
        Profile failing = edit(profile(), capture -> capture.steps(List.of(step(1))));

        says("Both versions: The postinstall step of sample failed (exit 1)", failing, failing);
        says("New version: The postinstall step", profile(), failing);
        says("Old version: The postinstall step", failing, profile());
    }

    @Test
    void anIncompleteRunKeepsItsFindingsAndGivesItsCause() {
        Profile stopped = edit(profile(read("$HOME/.netrc")), capture -> capture.outcome(RunOutcome.TIMED_OUT));

        says("New version: The observation is incomplete (timed out)", profile(), stopped);
        assertEquals("BL100", added(profile(), stopped));
        assertEquals(2, Report.of(Rules.standard().compare(profile(), stopped)).exitCode(ReviewLevel.NONE));
    }

    @Test
    void gapsInCoverageAreShown() {
        Coverage coverage = Coverage.builder()
                .unknownCalls(Map.of("frobnicate", 1L))
                .unreadableLines(3)
                .gaps(List.of("A pid was reused"))
                .build();
        Profile gappy =
                edit(profile(with(read("/x"), "cut")), capture -> capture.gaps(List.of("dep comes from git.")))
                        .toBuilder()
                        .coverage(coverage)
                        .build();

        for (String part : List.of(
                "frobnicate",
                "3 of the trace's lines",
                "A pid was reused.",
                "dep comes from git.",
                "cut some strings")) {
            says(part, profile(), gappy);
        }
    }

    @Test
    void eachWayOfObservingStatesItsOwnLimit() {
        Profile sinkhole = edit(profile(), capture -> capture.network("sinkhole"));
        Profile inspected = edit(profile(), capture -> capture.provenance(Provenance.STATIC));
        Profile idle = edit(profile(), capture -> capture.steps(List.of()));

        says("offline", profile(), profile());
        says("inert answers", sinkhole, sinkhole);
        says("Nothing was run", inspected, inspected);
        says("nothing attests", supplied(), supplied());
        assertFalse(
                Rules.standard().compare(idle, idle).limitations().toString().contains("offline"));
    }

    private static void says(String part, Profile baseline, Profile candidate) {
        List<String> limitations = Rules.standard().compare(baseline, candidate).limitations();
        assertTrue(limitations.stream().anyMatch(sentence -> sentence.contains(part)), limitations::toString);
    }
}
