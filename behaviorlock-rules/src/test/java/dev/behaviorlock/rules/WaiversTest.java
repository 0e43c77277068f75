package dev.behaviorlock.rules;

import static dev.behaviorlock.rules.Samples.behavior;
import static dev.behaviorlock.rules.Samples.ids;
import static dev.behaviorlock.rules.Samples.profile;
import static dev.behaviorlock.rules.Samples.read;
import static dev.behaviorlock.rules.Samples.seenAs;
import static dev.behaviorlock.rules.Samples.with;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaiversTest {
    private static final LocalDate TODAY = LocalDate.of(2026, 6, 1);

    @ParameterizedTest
    @CsvSource({
        "BL202, **, network.dns query a.b.invalid, true",
        "BL202, *.b.invalid, network.dns query a.b.invalid, true",
        "BL202, *.invalid, network.dns query a.b.invalid, false",
        "BL202, **.invalid, network.dns query a.b.invalid, true",
        "BL202, b.invalid, network.dns query ab.invalid, false",
        "BL202, b.invalid, network.dns query b.invalid.c.invalid, false",
        "BL202, b.invalid, network.dns query bxinvalid, false",
        "BL200, **, network.dns query a.invalid, false",
        "BL200, a.invalid:*, network.connect connect a.invalid:443, true",
        "BL200, a.*, network.connect connect a.invalid:443, false",
        "BL400, $HOME/.tool/*, filesystem.write write $HOME/.tool/a.json, true",
        "BL400, ~/.tool/*, filesystem.write write $HOME/.tool/a.json, true",
        "BL400, $HOME/.tool/*, filesystem.write write $HOME/.tool/a/b, false",
        "BL400, $HOME/**, filesystem.write write $HOME/.bashrc, false",
        "BL400, $HOME/**, filesystem.write write $HOME/.npmrc, false",
        "BL404, $HOME/.bashrc, filesystem.write write $HOME/.bashrc, true"
    })
    void aWaiverCoversOneRuleAndAWholeTarget(String rule, String target, String words, boolean waived) {
        Comparison comparison = judge(waiver(rule, target).build(), behavior(words));

        assertEquals(1, comparison.added().size());
        assertEquals(waived, comparison.added().get(0).waiver().isPresent());
        assertEquals(waived ? 0 : 1, Report.of(comparison).exitCode(ReviewLevel.HIGH));
    }

    @Test
    void aWaiverCoversOneOwner() {
        Comparison comparison = judge(waiver("BL100", "**").packageName("other").build(), read("$HOME/.npmrc"));

        assertEquals(Optional.empty(), comparison.added().get(0).waiver());
    }

    @Test
    void aWaiverHoldsThroughItsLastDayAndThenSaysThatItExpired() {
        Comparison lastDay = judge(waiver("BL100", "**").expires(TODAY).build(), read("$HOME/.npmrc"));
        Comparison dayAfter =
                judge(waiver("BL100", "**").expires(TODAY.minusDays(1)).build(), read("$HOME/.npmrc"));

        assertTrue(lastDay.added().get(0).waiver().isPresent());
        assertFalse(lastDay.limitations().toString().contains("expired"));
        assertFalse(dayAfter.added().get(0).waiver().isPresent());
        assertTrue(dayAfter.limitations().stream()
                .anyMatch(notice -> notice.is(NoticeKind.WAIVER_EXPIRED)
                        && notice.argument("expires").equals("2026-05-31")));
    }

    @Test
    void aWaivedSecretDoesNotCoverOneThatFoldsLikeIt() {
        Behavior keys = seenAs(read("$HOME/.ssh/<id>"), "$HOME/.ssh/a1b2c3d4", "$HOME/.ssh/e5f6a7b8");

        assertEquals(
                List.of(true, false),
                waived(judge(waiver("BL100", "$HOME/.ssh/a1b2c3d4").build(), keys)));
        assertEquals(
                List.of(false), waived(judge(waiver("BL100", "$HOME/.ssh/<id>").build(), keys)));
    }

    @Test
    void aWaivedRuleDoesNotHideAnotherOfItsLevel() {
        Behavior fetched = with(behavior("process.exec exec $TMP/curl"), "written");

        assertEquals("BL300", ids(judge(waiver("BL305", "**").build(), fetched).added()));
        assertEquals("BL305", ids(judge(waiver("BL300", "**").build(), fetched).added()));
    }

    private static List<Boolean> waived(Comparison comparison) {
        return comparison.added().stream()
                .map(finding -> finding.waiver().isPresent())
                .toList();
    }

    private static Waiver.Builder waiver(String rule, String target) {
        return Waiver.builder()
                .packageName("sample")
                .rule(RuleId.of(rule))
                .target(target)
                .reason("expected");
    }

    private static Comparison judge(Waiver waiver, Behavior behavior) {
        return Rules.builder().waivers(List.of(waiver)).today(TODAY).build().judge(profile(behavior));
    }
}
