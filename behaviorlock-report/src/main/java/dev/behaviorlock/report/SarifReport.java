package dev.behaviorlock.report;

import static dev.behaviorlock.common.json.Json.object;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.release.ProductVersion;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.api.text.Printable;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The report as SARIF 2.1.0: a result for each addition that counts, at a lockfile line of its owner. It keeps to
 * what GitHub's code scanning documents.
 */
final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    /** Code scanning keeps this many results of a run, and refuses a file with five times as many. */
    private static final int MOST_RESULTS = 5_000;

    private static final int MOST_TAGS = 10;

    /** It also refuses a file above 10 MB, gzipped. This many characters of messages stay below that, whatever they are. */
    private static final int MOST_CHARACTERS = 2_500_000;

    private final Report report;
    private final RenderOptions options;
    private final Map<List<String>, Integer> repeats = new HashMap<>();

    SarifReport(Report report, RenderOptions options) {
        this.report = report;
        this.options = options;
    }

    Map<String, Object> document() {
        List<ReportedFinding> added = ReportedFinding.added(report);
        // Code scanning ignores suppressions, so a waived finding among the results would be an open alert.
        List<ReportedFinding> open = FindingStanding.OPEN.among(added);
        List<ReportedFinding> wanted = Alerts.wanted(open, options);
        List<ReportedFinding> entries = withinLimits(wanted);
        Map<RuleId, Finding> examples = new TreeMap<>();
        entries.forEach(entry -> examples.putIfAbsent(entry.finding().ruleId(), entry.finding()));
        List<RuleId> rules = List.copyOf(examples.keySet());
        Map<String, Object> driver = object("name", "BehaviorLock", "version", ProductVersion.version());
        driver.put("rules", examples.values().stream().map(this::rule).toList());
        Map<String, Object> run = new LinkedHashMap<>();
        run.put("tool", object("driver", driver));
        run.put("invocations", List.of(invocation(added, wanted.size() - entries.size())));
        run.put("results", entries.stream().map(entry -> result(entry, rules)).toList());
        run.put(
                "properties",
                object(
                        "title", Printable.line(ReportOverview.title(report).plain()),
                        "result", Headline.of(report, ReviewLevel.HIGH).text(),
                        "lowFindingsLeftOut", open.size() - wanted.size(),
                        "excusedFindingsLeftOut", added.size() - open.size(),
                        "findingsPastLimit", wanted.size() - entries.size()));
        return object("$schema", SCHEMA, "version", "2.1.0", "runs", List.of(run));
    }

    /** The highest levels come first, so those are the ones that are kept. */
    private List<ReportedFinding> withinLimits(List<ReportedFinding> entries) {
        int kept = 0;
        long characters = 0;
        while (kept < Math.min(entries.size(), MOST_RESULTS) && characters < MOST_CHARACTERS) {
            ReportedFinding entry = entries.get(kept++);
            characters += Alerts.cut(Alerts.describe(entry)).length()
                    + 2L * owner(entry).length();
        }
        return entries.subList(0, kept);
    }

    private Map<String, Object> rule(Finding example) {
        Set<String> tags = new LinkedHashSet<>(List.of("security"));
        example.techniques().forEach(id -> tags.add("consistent with MITRE ATT&CK " + id));
        Map<String, Object> rule = new LinkedHashMap<>();
        rule.put("id", example.ruleId().id());
        Phrase reason = Phrase.ruleDescription(example.reason());
        rule.put("shortDescription", message(reason));
        rule.put(
                "fullDescription",
                message(Phrase.of("{}. The level describes the observation, not its author's intent.", reason)));
        Phrase remedy = report.acceptCommand()
                .map(command -> Phrase.of("run {} with the package's name", command))
                .orElse(Phrase.of("add a waiver with a reason to the policy"));
        rule.put("help", message(Phrase.of("Read the package's change. If it is expected, {}.", remedy)));
        rule.put("defaultConfiguration", object("level", level(example.reviewLevel())));
        rule.put(
                "properties",
                object(
                        "tags",
                        tags.stream().limit(MOST_TAGS).toList(),
                        "security-severity",
                        severity(example.reviewLevel())));
        return rule;
    }

    private Map<String, Object> invocation(List<ReportedFinding> added, int pastLimit) {
        List<Object> notifications = new ArrayList<>();
        String level = !report.isComplete() ? "error" : report.isObserved() ? "note" : "warning";
        notifications.add(notification(
                level, Phrase.of(Headline.of(report, ReviewLevel.HIGH).text())));
        if (pastLimit > 0) {
            notifications.add(notification(
                    "warning",
                    Phrase.of(
                            "{} did not fit here. The JSON report has them all.", Phrase.count(pastLimit, "finding"))));
        }
        Alerts.remarks(report, added).forEach(remark -> notifications.add(notification("note", remark)));
        return object("executionSuccessful", report.isComplete(), "toolExecutionNotifications", notifications);
    }

    private static Map<String, Object> notification(String level, Phrase text) {
        return object("level", level, "message", message(text));
    }

    private static String owner(ReportedFinding entry) {
        return FindingWording.shorten(entry.behavior().owner(), Alerts.TEXT_LENGTH);
    }

    private Map<String, Object> result(ReportedFinding entry, List<RuleId> rules) {
        Finding finding = entry.finding();
        Behavior behavior = finding.behavior();
        SourceLocation at = entry.location(report).orElse(Alerts.MANIFEST);
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("ruleId", finding.ruleId().id());
        result.put("ruleIndex", rules.indexOf(finding.ruleId()));
        result.put("level", level(entry.level()));
        result.put("message", message(Alerts.describe(entry)));
        result.put("locations", List.of(location(entry, at)));
        // Code scanning tells alerts apart by this key alone. A hash of the line would merge a package's findings.
        String fingerprint = Alerts.fingerprint(finding);
        String lineHash =
                fingerprint.substring(0, 16) + ":" + repeats.merge(List.of(at.file(), fingerprint), 1, Integer::sum);
        result.put("partialFingerprints", object("primaryLocationLineHash", lineHash, "behaviorlock/v1", fingerprint));
        Map<String, Object> properties = object(
                "reviewLevel", entry.level().id(), "phase", finding.phase().id());
        properties.putAll(
                object("package", owner(entry), "signal", behavior.signal().id()));
        result.put("properties", properties);
        return result;
    }

    /** A pull request shows an alert only if it edited every line of the region. */
    private static Map<String, Object> location(ReportedFinding entry, SourceLocation at) {
        int line = Math.max(1, at.editedLine());
        Map<String, Object> region = object(
                "startLine",
                line,
                "startColumn",
                1,
                "endLine",
                line,
                "endColumn",
                Math.max(1, at.editedLineLength()) + 1);
        Map<String, Object> physical = object("artifactLocation", object("uri", uri(at.file())), "region", region);
        Map<String, Object> logical = object("name", Printable.line(owner(entry)), "kind", "module");
        return object("physicalLocation", physical, "logicalLocations", List.of(logical));
    }

    private static String uri(String file) {
        return URLEncoder.encode(file, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/")
                .replace("%40", "@");
    }

    /** Even a plain SARIF message gives meaning to brackets (links) and braces (placeholders). */
    private static Map<String, Object> message(Phrase text) {
        return object(
                "text",
                Printable.line(Alerts.cut(text))
                        .replace("\\", "\\\\")
                        .replace("[", "\\[")
                        .replace("]", "\\]")
                        .replace("{", "{{")
                        .replace("}", "}}"));
    }

    private static String level(ReviewLevel level) {
        return level.reaches(ReviewLevel.HIGH) ? "error" : level == ReviewLevel.MEDIUM ? "warning" : "note";
    }

    /** Code scanning sorts these numbers into the four levels of the same names. */
    private static String severity(ReviewLevel level) {
        return switch (level) {
            case CRITICAL -> "9.5";
            case HIGH -> "8.0";
            case MEDIUM -> "5.5";
            case LOW, NONE -> "2.0";
        };
    }
}
