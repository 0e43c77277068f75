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

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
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

        Notice failed = NoticeKind.STEP_FAILED.of("postinstall", "sample", NoticeKind.EXIT_CODE.of(1));
        says(failed.about(true, true), failing, failing);
        says(failed.about(true, false), profile(), failing);
        says(failed.about(false, true), failing, profile());
    }

    @Test
    void anIncompleteRunKeepsItsFindingsAndGivesItsCause() {
        Profile stopped = edit(profile(read("$HOME/.netrc")), capture -> capture.outcome(RunOutcome.TIMED_OUT));

        says(NoticeKind.RUN_INCOMPLETE.of("timed-out").about(true, false), profile(), stopped);
        assertEquals("BL100", added(profile(), stopped));
        assertEquals(2, Report.of(Rules.standard().compare(profile(), stopped)).exitCode(ReviewLevel.NONE));
    }

    @Test
    void gapsInCoverageAreShown() {
        Coverage coverage =
                new Coverage(true, 0, 0, Map.of("frobnicate", 1L), 3, List.of(NoticeKind.CREATION_NOT_TRACED.of(2)));
        Profile gappy = edit(
                        profile(with(read("/x"), "cut")),
                        capture -> capture.gaps(List.of(NoticeKind.TEXT.of("dep comes from git."))))
                .toBuilder()
                .coverage(coverage)
                .build();

        for (Notice notice : List.of(
                NoticeKind.UNKNOWN_SYSTEM_CALLS.of(List.of("frobnicate")),
                NoticeKind.UNREADABLE_LINES.of(3),
                NoticeKind.CREATION_NOT_TRACED.of(2),
                NoticeKind.TEXT.of("dep comes from git."),
                NoticeKind.STRINGS_CUT.of())) {
            says(notice.about(true, false), profile(), gappy);
        }
    }

    @Test
    void eachWayOfObservingStatesItsOwnLimit() {
        Profile sinkhole = edit(profile(), capture -> capture.network("sinkhole"));
        Profile inspected = edit(profile(), capture -> capture.provenance(Provenance.STATIC));
        Profile idle = edit(profile(), capture -> capture.steps(List.of()));

        says(NoticeKind.NETWORK_OFFLINE.of(), profile(), profile());
        says(NoticeKind.NETWORK_SINKHOLE.of(), sinkhole, sinkhole);
        says(NoticeKind.NOTHING_RUN.of(), inspected, inspected);
        says(NoticeKind.TRACE_SUPPLIED.of(), supplied(), supplied());
        assertFalse(Rules.standard().compare(idle, idle).limitations().contains(NoticeKind.NETWORK_OFFLINE.of()));
    }

    private static void says(Notice notice, Profile baseline, Profile candidate) {
        List<Notice> limitations = Rules.standard().compare(baseline, candidate).limitations();
        assertTrue(limitations.contains(notice), limitations::toString);
    }
}
