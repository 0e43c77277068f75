package dev.behaviorlock.report;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.report.ReportSection.Kind;
import dev.behaviorlock.report.ReportSection.Line;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The report as a pull request comment: the result, what to decide and the packages, with all else in one fold. Each
 * section is sure of some room, so that a flood of findings cannot push out what was not observed.
 */
final class MarkdownReport {
    private static final int COMMENT_BYTES = 63_000;
    private static final int MOST_BYTES_OF_SECTION = 12_000;
    private static final int LEAST_BYTES_OF_SECTION = 2_500;
    private static final int TITLE_LENGTH = 60;
    private static final int TEXT_LENGTH = 200;
    private static final int SENTENCE_LENGTH = 400;

    /** Some lines that stand for this many things. */
    private record Block(String text, int things) {}

    /** A section, of which the opening is always written and the blocks as far as they fit. */
    private record Part(String opening, List<Block> blocks) {}

    private final Report report;
    private final RenderOptions options;
    private final List<Part> parts = new ArrayList<>();

    MarkdownReport(Report report, RenderOptions options) {
        this.report = report;
        this.options = options;
    }

    String render() {
        ReportOutline outline = new ReportOutline(report, options);
        text("## BehaviorLock: "
                + MarkdownEscaping.of(ReportOverview.title(report).shorten(TITLE_LENGTH)) + "\n\n");
        text("**Result: " + Headline.of(report, options.threshold()).text() + "**\n");
        PackageDecision.sections(report, options).forEach(this::section);
        section(outline.notes());
        List<PackageRow> rows = PackageRow.of(report);
        int leading = Math.min(rows.size(), PackageRow.LEADING);
        table("", rows.subList(0, leading));
        text(
                leading < rows.size()
                        ? "\n" + Phrase.count(rows.size() - leading, "more row").raw() + " under Details.\n"
                        : "");
        List<ReportSection> folded = new ArrayList<>();
        List<Block> traceLines = new ArrayList<>();
        for (ReportSection level : outline.open()) {
            boolean isAllToSay =
                    ReportOverview.isOnePair(report) && level.tone() == ReviewLevel.MEDIUM && traceLines.isEmpty();
            if (options.needsReview(level.tone()) || isAllToSay) {
                sectionWithoutTrace(level, traceLines);
            } else {
                folded.add(level);
            }
        }
        text("\n<details><summary>Details, and what was not observed</summary>\n");
        section("Trace lines", traceLines);
        folded.forEach(this::section);
        FindingStanding.excused().forEach(standing -> section(outline.excused(standing)));
        table("\n### More packages\n", rows.subList(leading, rows.size()));
        section(outline.notObserved());
        section(outline.inBothVersions());
        outline.background().forEach(this::section);
        text("\n</details>\n");
        return fitted();
    }

    /** Writes findings, and sets their trace lines aside, each after its act. */
    private void sectionWithoutTrace(ReportSection section, List<Block> traceLines) {
        List<Block> blocks = new ArrayList<>();
        Phrase act = Phrase.EMPTY;
        for (Line line : section.lines()) {
            act = line.kind() == Kind.ACT ? new Phrase(line.text().spans().subList(0, 1)) : act;
            if (line.kind() == Kind.TRACE) {
                traceLines.add(block(Line.of(0, Phrase.of("{}, {}", act, line.text()))));
            } else {
                blocks.add(block(line));
            }
        }
        section(section.heading(), blocks);
    }

    private void table(String heading, List<PackageRow> rows) {
        if (!rows.isEmpty()) {
            String head = "\n| " + String.join(" | ", PackageRow.COLUMNS) + " |\n|"
                    + "---|".repeat(PackageRow.COLUMNS.size()) + "\n";
            parts.add(new Part(
                    heading + head, rows.stream().map(MarkdownReport::row).toList()));
        }
    }

    /** A bar ends a cell even within a code span. */
    private static Block row(PackageRow row) {
        String cells = row.cells().stream()
                .map(cell -> MarkdownEscaping.of(cell.shorten(TEXT_LENGTH)).replace("|", "\\x7c"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
        return new Block(cells, 1);
    }

    /** What is to be pasted stands in a fence, where GitHub offers to copy it. */
    private static Block block(Line line) {
        String text = MarkdownEscaping.of(line.text().shorten(SENTENCE_LENGTH));
        String item = "  ".repeat(line.depth()) + "- ";
        return switch (line.kind()) {
            case PASTE -> new Block(MarkdownEscaping.fenced(line.text()), 0);
            case DECISION -> new Block(item + "**" + capitalized(text) + "**\n", 1);
            case ACT -> new Block(item + text + "\n", 1);
            case PLAIN, OWNER, SOURCE_CODE, TRACE ->
                new Block(item + text + "\n", line.depth() == 0 && line.kind() == Kind.PLAIN ? 1 : 0);
        };
    }

    private void section(ReportSection section) {
        section(
                section.heading(),
                section.lines().stream().map(MarkdownReport::block).toList());
    }

    private void section(String heading, List<Block> blocks) {
        if (!blocks.isEmpty()) {
            parts.add(new Part("\n### " + capitalized(heading) + "\n\n", blocks));
        }
    }

    private void text(String text) {
        parts.add(new Part(text, List.of()));
    }

    /** Writes each part's blocks while they fit, and counts what the rest stand for. */
    private String fitted() {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < parts.size(); i++) {
            out.append(parts.get(i).opening());
            int keptForLater = (parts.size() - 1 - i) * LEAST_BYTES_OF_SECTION;
            int room = Math.min(MOST_BYTES_OF_SECTION, COMMENT_BYTES - keptForLater - bytes(out.toString()));
            int leftOut = 0;
            for (Block block : parts.get(i).blocks()) {
                room -= room < 0 ? 0 : bytes(block.text());
                if (room >= 0) {
                    out.append(block.text());
                } else {
                    leftOut += block.things();
                }
            }
            if (room < 0) {
                String what = leftOut == 0 ? "The rest" : leftOut + " more";
                out.append("\n**").append(what).append(" did not fit here.** The JSON report has them all.\n");
            }
        }
        return out.toString();
    }

    private static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    private static String capitalized(String words) {
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }
}
