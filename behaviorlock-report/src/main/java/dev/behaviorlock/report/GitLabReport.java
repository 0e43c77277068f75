package dev.behaviorlock.report;

import static dev.behaviorlock.common.json.Json.object;

import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.api.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The report in GitLab's Code Quality format: an entry for the result as a whole, and one for each addition that counts. */
final class GitLabReport {
    static List<Object> entries(Report report, RenderOptions options) {
        List<ReportedFinding> added = ReportedFinding.added(report);
        List<Object> entries = new ArrayList<>();
        // The format has no other place for what was not observed. Only a review in which nothing changed stays empty.
        Headline headline = Headline.of(report, options.threshold());
        if (headline.tone() != ReviewLevel.NONE
                || !report.comparisons().isEmpty()
                || !report.packages().isEmpty()) {
            String text = Alerts.remarks(report, added).stream()
                    .map(Alerts::cut)
                    .collect(Collectors.joining(" | ", "BehaviorLock: " + headline.text() + " | ", ""));
            entries.add(entry("result", text, text, report.isComplete() ? "info" : "blocker", Alerts.MANIFEST));
        }
        for (ReportedFinding each : Alerts.wanted(FindingStanding.OPEN.among(added), options)) {
            entries.add(entry(
                    each.finding().ruleId().id(),
                    Alerts.cut(Alerts.describe(each)),
                    Alerts.fingerprint(each.finding()),
                    severity(each.level()),
                    each.location(report).orElse(Alerts.MANIFEST)));
        }
        return entries;
    }

    private static Map<String, Object> entry(
            String check, String text, String identity, String severity, SourceLocation at) {
        // In GitLab's merge request page, %{ begins a placeholder for markup.
        Map<String, Object> entry =
                object("check_name", check, "description", Printable.line(text).replace("%{", "%\\{"));
        // GitLab shows entries with one fingerprint as one, also when they are in different lockfiles.
        entry.put("fingerprint", Sha256.ofFields(List.of(at.file(), identity)).hex());
        entry.put("severity", severity);
        entry.put("location", object("path", at.file(), "lines", object("begin", Math.max(1, at.editedLine()))));
        return entry;
    }

    private static String severity(ReviewLevel level) {
        return switch (level) {
            case CRITICAL -> "critical";
            case HIGH -> "major";
            case MEDIUM -> "minor";
            case LOW, NONE -> "info";
        };
    }
}
