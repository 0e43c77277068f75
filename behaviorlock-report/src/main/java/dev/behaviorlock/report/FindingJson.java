package dev.behaviorlock.report;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Acceptance;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.api.value.JsonField;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A finding in the JSON report.
 *
 * @param comparison an index into the report's comparisons
 * @param trigger {@code triggerNotice} in words. Reports before 3.3.0 have only the words
 */
record FindingJson(
        ReviewLevel reviewLevel,
        RuleId ruleId,
        String reason,
        Phase phase,
        Optional<Integer> comparison,
        Optional<CodeLocation> source,
        Optional<String> trigger,
        Optional<Notice> triggerNotice,
        Optional<String> persona,
        @JsonField(omitIfEmpty = true) List<CodeLocation> forcedAt,
        BehaviorJson behavior,
        List<TechniqueJson> techniques,
        Optional<String> evidenceText,
        Optional<Waiver> waiver,
        Optional<Acceptance> acceptance,
        Optional<SourceLocation> location) {
    record TechniqueJson(String framework, String id, String relationship) {}

    static FindingJson of(ReportedFinding entry, Report report, int comparison, Map<Long, Long> parents) {
        Finding finding = entry.finding();
        return new FindingJson(
                finding.reviewLevel(),
                finding.ruleId(),
                finding.reason(),
                finding.phase(),
                Optional.of(comparison),
                entry.source(),
                finding.trigger().map(NoticeWording::text),
                finding.trigger(),
                finding.persona(),
                finding.forcedAt(),
                BehaviorJson.of(finding.behavior(), Optional.of(finding), finding.phase(), comparison, parents),
                finding.techniques().stream()
                        .map(id -> new TechniqueJson("MITRE ATT&CK", id, "consistent with"))
                        .toList(),
                finding.evidenceText(),
                finding.waiver(),
                finding.acceptance(),
                entry.location(report));
    }

    Finding toFinding() {
        return new Finding(
                reviewLevel,
                ruleId,
                reason,
                techniques.stream().map(TechniqueJson::id).toList(),
                behavior.toBehavior(),
                phase,
                waiver,
                evidenceText,
                location,
                source,
                triggerNotice.or(() -> trigger.map(NoticeKind.TEXT::of)),
                persona,
                forcedAt,
                acceptance);
    }
}
