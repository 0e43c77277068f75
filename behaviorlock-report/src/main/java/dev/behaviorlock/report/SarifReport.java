package dev.behaviorlock.report;

import static dev.behaviorlock.report.JsonOutput.object;

import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.release.ProductVersion;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.api.text.Printable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The report as SARIF 2.1.0: a result for each addition, at the lockfile line of its owner. */
final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
    private static final int TEXT_LENGTH = 400;

    /** Code scanning drops a result that names no file, and a lone pair of versions has no lockfile. */
    private static final String MANIFEST = "package.json";

    private final Report report;
    private final RenderOptions options;

    SarifReport(Report report, RenderOptions options) {
        this.report = report;
        this.options = options;
    }

    Map<String, Object> document() {
        List<ReportedFinding> entries = ReportedFinding.added(report).stream()
                .filter(entry -> entry.level() != ReviewLevel.LOW || options.listsLow())
                .toList();
        Map<RuleId, Finding> examples = new TreeMap<>();
        entries.forEach(entry -> examples.putIfAbsent(entry.finding().ruleId(), entry.finding()));
        List<RuleId> rules = List.copyOf(examples.keySet());
        Map<String, Object> driver = object("name", "BehaviorLock", "version", ProductVersion.version());
        driver.put("rules", examples.values().stream().map(SarifReport::rule).toList());
        Map<String, Object> run = new LinkedHashMap<>();
        run.put("tool", object("driver", driver));
        run.put("invocations", List.of(invocation()));
        run.put("results", entries.stream().map(entry -> result(entry, rules)).toList());
        run.put(
                "properties",
                object(
                        "title", Printable.line(Overview.title(report)),
                        "result", Headline.of(report, ReviewLevel.HIGH).text(),
                        "lowFindingsLeftOut", report.added().size() - entries.size()));
        return object("$schema", SCHEMA, "version", "2.1.0", "runs", List.of(run));
    }

    private static Map<String, Object> rule(Finding example) {
        Set<String> tags = new LinkedHashSet<>(List.of("security"));
        example.techniques().forEach(id -> tags.add("consistent with MITRE ATT&CK " + id));
        Map<String, Object> rule = new LinkedHashMap<>();
        rule.put("id", example.ruleId().id());
        rule.put("shortDescription", message(example.reason()));
        rule.put(
                "fullDescription",
                message(example.reason() + ". The level describes the observation, not its author's intent."));
        rule.put(
                "help",
                message("Read the package's change. If it is expected, add a waiver with a reason to the policy."));
        rule.put("defaultConfiguration", object("level", level(example.reviewLevel())));
        rule.put("properties", object("tags", tags, "security-severity", severity(example.reviewLevel())));
        return rule;
    }

    private Map<String, Object> invocation() {
        List<Object> notifications = new ArrayList<>();
        String level =
                !report.isComplete() ? "error" : Headline.unobserved(report).isPresent() ? "warning" : "note";
        notifications.add(
                notification(level, Headline.of(report, ReviewLevel.HIGH).text()));
        Overview.observed(report)
                .keySet()
                .forEach(setting -> notifications.add(notification("note", "Observed: " + setting)));
        Overview.limitations(report).forEach(sentence -> notifications.add(notification("note", sentence)));
        for (PackageChange change : report.packages()) {
            if (change.status() == ChangeStatus.SKIPPED && !Accounts.isSkipped(change, SkipReason.REMOVED)) {
                notifications.add(notification("note", "Skipped " + Accounts.line(change)));
            }
        }
        report.notes().forEach(note -> notifications.add(notification("note", note)));
        return object("executionSuccessful", report.isComplete(), "toolExecutionNotifications", notifications);
    }

    private static Map<String, Object> notification(String level, String text) {
        return object("level", level, "message", message(text));
    }

    private Map<String, Object> result(ReportedFinding entry, List<RuleId> rules) {
        Finding finding = entry.finding();
        Behavior behavior = finding.behavior();
        String context = Group.context(entry, !PhaseDefinition.observesScripts(finding.phase()));
        List<String> facts = new ArrayList<>(Wording.labels(entry));
        Wording.details(entry).forEach(detail -> facts.add(detail.line()));
        facts.add(Wording.source(behavior));
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("ruleId", finding.ruleId().id());
        result.put("ruleIndex", rules.indexOf(finding.ruleId()));
        result.put("level", level(entry.level()));
        result.put(
                "message",
                message(entry.owner() + (context.isEmpty() ? "" : " (" + context + ")") + ": "
                        + finding.reason() + ": " + Wording.shorten(Wording.act(behavior), TEXT_LENGTH) + " ("
                        + Wording.shorten(String.join("; ", facts), TEXT_LENGTH) + ")"));
        result.put("locations", List.of(location(entry)));
        result.put("partialFingerprints", object("behaviorlock/v1", fingerprint(finding)));
        finding.waiver()
                .ifPresent(waiver -> result.put(
                        "suppressions",
                        List.of(object(
                                "kind",
                                "external",
                                "status",
                                "accepted",
                                "justification",
                                Printable.line(waiver.reason())))));
        Map<String, Object> properties = object(
                "reviewLevel", entry.level().id(), "phase", finding.phase().id());
        properties.putAll(
                object("package", behavior.owner(), "signal", behavior.signal().id()));
        result.put("properties", properties);
        return result;
    }

    /** Versions, lines and pids are no part of it, so an alert survives the next push. */
    private static String fingerprint(Finding finding) {
        return Sha256.ofFields(List.of(
                        finding.phase().id(),
                        finding.ruleId().id(),
                        finding.behavior().id().hex()))
                .hex();
    }

    private Map<String, Object> location(ReportedFinding entry) {
        Optional<SourceLocation> source = entry.location(report);
        Map<String, Object> physical = object(
                "artifactLocation",
                        object("uri", uri(source.map(SourceLocation::file).orElse(MANIFEST))),
                "region",
                        object(
                                "startLine",
                                Math.max(1, source.map(SourceLocation::line).orElse(1))));
        Map<String, Object> logical =
                object("name", Printable.line(entry.behavior().owner()), "kind", "module");
        return object("physicalLocation", physical, "logicalLocations", List.of(logical));
    }

    private static String uri(String file) {
        StringBuilder uri = new StringBuilder();
        for (byte b : file.getBytes(StandardCharsets.UTF_8)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || "/-._~@".indexOf(b) >= 0)) {
                uri.append((char) b);
            } else {
                uri.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
            }
        }
        return uri.toString();
    }

    /** Even a plain SARIF message gives meaning to brackets (links) and braces (placeholders). */
    private static Map<String, Object> message(String text) {
        return object(
                "text",
                Printable.line(text)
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
