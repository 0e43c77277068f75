package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.npm.InstallScript;
import dev.behaviorlock.npm.InstallScripts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What {@code approve} prints. */
final class ScriptsOutput {
    private static final int LISTED_FINDINGS = 5;
    private static final int MAX_LINE = 300;

    /** Returns lines that are not escaped yet. What waits for a decision comes first. */
    static List<String> text(InstallScripts result, boolean listing) {
        List<InstallScript> waiting =
                result.scripts().stream().filter(ScriptsOutput::waits).toList();
        List<String> lines = new ArrayList<>();
        if (!result.isComplete()) {
            lines.add("Incomplete: something could not be read or observed.");
        }
        if (listing) {
            lines.add("Packages with install scripts: " + result.scripts().size() + ". Undecided: " + waiting.size()
                    + ".");
            lines.add("");
        }
        Stream.concat(waiting.stream(), result.scripts().stream().filter(script -> !waits(script)))
                .forEach(script -> describe(script, lines));
        lines.addAll(result.failures());
        if (listing && !waiting.isEmpty()) {
            lines.add("To decide: behaviorlock approve --write NAME..., or --deny NAME...");
            if (waiting.stream().anyMatch(script -> script.approvedVersion().isPresent())) {
                lines.add("To move the pins where nothing was added: behaviorlock approve --renew");
            }
        }
        lines.addAll(result.notes());
        return lines;
    }

    private static boolean waits(InstallScript script) {
        return !script.isApproved() && !script.isDenied();
    }

    private static String decision(InstallScript script) {
        return waits(script) ? "undecided" : script.isDenied() ? "denied" : "approved";
    }

    private static void describe(InstallScript script, List<String> lines) {
        lines.add(script + ": " + decision(script)
                + (script.isApprovedByName() ? " for every version" : "")
                + script.otherPlatform()
                        .map(platform -> " (for " + platform + "; observed on Linux only)")
                        .orElse(""));
        BiConsumer<String, String> row =
                (label, text) -> lines.add("  %-12s %s".formatted(label, Printable.cut(text, MAX_LINE)));
        script.commands().forEach(row);
        script.summary().ifPresent(summary -> row.accept("does", summary));
        script.approvedVersion().ifPresent(version -> {
            List<Finding> added = added(script);
            row.accept(
                    "since " + version,
                    script.sinceApproved().isEmpty()
                            ? "not compared"
                            : added.isEmpty() ? "nothing was added at medium or above" : "CHANGED, and now also:");
            added.stream()
                    .limit(LISTED_FINDINGS)
                    .forEach(finding -> row.accept(
                            "",
                            finding.reviewLevel().id() + " " + finding.ruleId() + " " + finding.reason() + ": "
                                    + finding.behavior().target()));
            if (added.size() > LISTED_FINDINGS) {
                row.accept(
                        "",
                        "and " + (added.size() - LISTED_FINDINGS) + " more: behaviorlock diff " + script.name() + "@"
                                + version + " " + script);
            }
        });
        if (!script.loading().isEmpty()) {
            row.accept("without it", script.loading());
        }
        script.problems().forEach(problem -> row.accept("failed", problem));
        lines.add("");
    }

    private static List<Finding> added(InstallScript script) {
        return script.sinceApproved().stream()
                .flatMap(comparison -> comparison.added().stream())
                .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.MEDIUM))
                .toList();
    }

    static Map<String, Object> json(InstallScripts result) {
        return Json.object(
                "complete", result.isComplete(),
                "scripts", result.scripts().stream().map(ScriptsOutput::json).toList(),
                "failures", result.failures(),
                "notes", result.notes());
    }

    private static Map<String, Object> json(InstallScript script) {
        List<Map<String, Object>> added = added(script).stream()
                .map(finding -> Json.object(
                        "reviewLevel", finding.reviewLevel().id(),
                        "ruleId", finding.ruleId().id(),
                        "reason", finding.reason(),
                        "target", finding.behavior().target()))
                .toList();
        return Json.object(
                "name", script.name(),
                "version", script.version(),
                "commands", script.commands(),
                "otherPlatform", script.otherPlatform(),
                "decision", decision(script),
                "approvedByName", script.isApprovedByName(),
                "summary", script.summary(),
                "approvedVersion", script.approvedVersion(),
                "added", script.sinceApproved().map(compared -> added),
                "loadsWithout", script.loadsWithout(),
                "problems", script.problems());
    }
}
