package dev.behaviorlock.report;

import static dev.behaviorlock.report.Markdown.code;
import static dev.behaviorlock.report.Markdown.prose;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * The report as a pull request comment. Each section has a share of the comment's size, so that a flood of findings
 * cannot push out what was not observed.
 */
final class MarkdownReport {
    private static final int FINDINGS_BYTES = 30_000;
    private static final int PACKAGES_BYTES = 8_000;
    private static final int SECTION_BYTES = 3_000;
    private static final int SHOWN_PER_RULE = 10;
    private static final int TEXT_LENGTH = 200;
    private static final int SENTENCE_LENGTH = 400;

    /** Some lines that stand for this many things. A heading stands for none. */
    private record Block(String text, int things) {}

    private final Report report;
    private final RenderOptions options;
    private final StringBuilder out = new StringBuilder();

    MarkdownReport(Report report, RenderOptions options) {
        this.report = report;
        this.options = options;
    }

    String render() {
        out.append("## BehaviorLock: ")
                .append(shortCode(Overview.title(report)))
                .append("\n\n");
        out.append("**Result: ")
                .append(Headline.of(report, options.threshold()).text())
                .append("**\n");
        List<ReportedFinding> added = ReportedFinding.added(report);
        List<Block> blocks = new ArrayList<>();
        int folded = 0;
        for (ReviewLevel level : List.of(ReviewLevel.CRITICAL, ReviewLevel.HIGH, ReviewLevel.MEDIUM, ReviewLevel.LOW)) {
            List<ReportedFinding> entries = added.stream()
                    .filter(entry -> entry.level() == level && !entry.isWaived())
                    .toList();
            if (level == ReviewLevel.LOW && !options.listsLow()) {
                folded = entries.size();
            } else if (!entries.isEmpty()) {
                blocks.add(
                        new Block("\n### " + level.name().charAt(0) + level.id().substring(1) + "\n", 0));
                blocks.addAll(findings(entries, true));
            }
        }
        fit(blocks, FINDINGS_BYTES);
        if (folded > 0) {
            out.append('\n').append(Wording.count(folded, "low finding")).append(" not listed.\n");
        }
        List<ReportedFinding> waived =
                added.stream().filter(ReportedFinding::isWaived).toList();
        section("Waived (no effect on the exit code)", findings(waived, true), SECTION_BYTES);
        folding("New orders of events (no level)", items(Overview.sequences(report)), SECTION_BYTES);
        folding(
                "In both versions (no effect on the exit code)",
                findings(ReportedFinding.unchanged(report), false),
                SECTION_BYTES);
        packages();
        section("What was observed", observed(), SECTION_BYTES);
        section("What was not observed", items(Overview.limitations(report)), SECTION_BYTES * 2);
        section("Notes", items(report.notes()), SECTION_BYTES);
        return out.toString();
    }

    private List<Block> findings(List<ReportedFinding> entries, boolean withEvidence) {
        List<Block> blocks = new ArrayList<>();
        for (Group group : Group.of(entries, report)) {
            String context = group.context().isEmpty() ? "" : " (" + sentence(group.context()) + ")";
            blocks.add(new Block("\n" + shortCode(group.owner()) + context + "\n\n", 0));
            for (List<ReportedFinding> run : group.runs()) {
                ReportedFinding first = run.get(0);
                String level = withEvidence && !first.isWaived()
                        ? ""
                        : " (" + first.level().id() + ")";
                blocks.add(new Block(
                        "- **" + prose(first.finding().ruleId().id()) + "** "
                                + sentence(first.finding().reason()) + level + "\n",
                        0));
                int shown = options.verbose() ? run.size() : Math.min(run.size(), SHOWN_PER_RULE);
                run.subList(0, shown).forEach(entry -> blocks.add(new Block(finding(entry, withEvidence), 1)));
                if (shown < run.size()) {
                    blocks.add(new Block("  - and " + (run.size() - shown) + " more\n", run.size() - shown));
                }
            }
        }
        return blocks;
    }

    private static String finding(ReportedFinding entry, boolean withEvidence) {
        List<String> labels = Wording.labels(entry);
        StringBuilder text = new StringBuilder("  - ").append(shortCode(Wording.act(entry.behavior())));
        text.append(labels.isEmpty() ? "" : " (" + sentence(String.join("; ", labels)) + ")")
                .append('\n');
        if (withEvidence) {
            for (Wording.Detail detail : Wording.details(entry)) {
                text.append("    - ")
                        .append(detail.label())
                        .append(": ")
                        .append(shortCode(detail.value()))
                        .append('\n');
            }
            text.append("    - ").append(sentence(Wording.source(entry.behavior())));
            entry.finding()
                    .evidenceText()
                    .ifPresent(line ->
                            text.append(": ").append(code(Wording.excerpt(line, entry.behavior(), TEXT_LENGTH))));
            text.append('\n');
        }
        return text.toString();
    }

    private void packages() {
        List<String> counts = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        Accounts.byStatus(report).forEach((status, changes) -> {
            counts.add(changes.size() + " " + status);
            changes.forEach(change -> blocks.add(new Block(
                    "- " + status + ": " + shortCode(Accounts.change(change))
                            + (change.detail().isEmpty() ? "" : ", " + sentence(change.detail())) + "\n",
                    1)));
        });
        folding("Packages: " + String.join(", ", counts), blocks, PACKAGES_BYTES);
    }

    private List<Block> observed() {
        List<Block> blocks = new ArrayList<>();
        Overview.observed(report).forEach((setting, lines) -> {
            blocks.add(new Block("- " + sentence(setting) + "\n", 1));
            lines.forEach(line -> blocks.add(new Block("  - " + shortCode(line) + "\n", 1)));
        });
        return blocks;
    }

    private static List<Block> items(List<String> sentences) {
        return sentences.stream()
                .map(text -> new Block("- " + sentence(text) + "\n", 1))
                .toList();
    }

    private void section(String heading, List<Block> blocks, int bytes) {
        if (!blocks.isEmpty()) {
            out.append("\n### ").append(heading).append(blocks.get(0).text().startsWith("\n") ? "\n" : "\n\n");
            fit(blocks, bytes);
        }
    }

    private void folding(String summary, List<Block> blocks, int bytes) {
        if (!blocks.isEmpty()) {
            out.append("\n<details><summary>").append(summary).append("</summary>\n");
            out.append(blocks.get(0).text().startsWith("\n") ? "" : "\n");
            fit(blocks, bytes);
            out.append("\n</details>\n");
        }
    }

    /** Writes whole blocks while they fit, and counts what the rest stand for. */
    private void fit(List<Block> blocks, int bytes) {
        int room = bytes;
        int leftOut = 0;
        for (Block block : blocks) {
            room -= room < 0 ? 0 : block.text().getBytes(StandardCharsets.UTF_8).length;
            if (room >= 0) {
                out.append(block.text());
            } else {
                leftOut += block.things();
            }
        }
        if (leftOut > 0) {
            out.append("\n**").append(leftOut).append(" more did not fit here.** The JSON report has them all.\n");
        }
    }

    private static String shortCode(String text) {
        return code(Wording.shorten(text, TEXT_LENGTH));
    }

    private static String sentence(String text) {
        return prose(Wording.shorten(text, SENTENCE_LENGTH));
    }
}
