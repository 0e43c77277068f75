package dev.behaviorlock.report;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.report.ReportSection.Line;
import java.util.List;
import java.util.Locale;

/** The report for a terminal: the result, what to decide, the packages, the findings, and then what they rest on. */
final class TextReport {
    private static final int SHOWN_PACKAGES = 300;
    private static final int ACT_LENGTH = 200;
    private static final int SENTENCE_LENGTH = 600;
    private static final String PLAIN = "";
    private static final String BOLD = "1";
    private static final String DIM = "2";

    private final Report report;
    private final RenderOptions options;
    private final StringBuilder out = new StringBuilder();

    TextReport(Report report, RenderOptions options) {
        this.report = report;
        this.options = options;
    }

    String render() {
        Headline headline = Headline.of(report, options.threshold());
        ReportOutline outline = new ReportOutline(report, options);
        write(0, BOLD, cut(ReportOverview.title(report), ACT_LENGTH).plain());
        write(0, color(headline.tone()), "Result: " + headline.text());
        PackageDecision.sections(report, options).forEach(this::section);
        section(outline.notes());
        List<Phrase> rows = PackageRow.of(report).stream().map(PackageRow::line).toList();
        int leading = Math.min(rows.size(), PackageRow.LEADING);
        packages("Packages", rows.subList(0, leading));
        outline.open().forEach(this::findings);
        FindingStanding.excused().forEach(standing -> findings(outline.excused(standing)));
        packages("More packages", rows.subList(leading, rows.size()));
        section(outline.notObserved());
        section(outline.inBothVersions());
        outline.background().forEach(this::section);
        return out.toString();
    }

    private void packages(String heading, List<Phrase> rows) {
        section(new ReportSection(heading, ReportSection.some(0, rows, SHOWN_PACKAGES, options)));
    }

    /** A level or a standing is written in capitals, and the aside that follows it is not. */
    private void findings(ReportSection section) {
        String[] pieces = section.heading().split("(?= \\()", 2);
        pieces[0] = pieces[0].toUpperCase(Locale.ROOT);
        section(new ReportSection(String.join("", pieces), section.tone(), section.lines()));
    }

    private void section(ReportSection section) {
        if (!section.lines().isEmpty()) {
            out.append('\n');
            write(0, color(section.tone()), section.heading());
            section.lines().forEach(line -> line(line, section.tone()));
        }
    }

    private void line(Line line, ReviewLevel tone) {
        int indent = 2 + 2 * line.depth();
        Phrase text = cut(line.text(), line.depth() <= 1 ? SENTENCE_LENGTH : ACT_LENGTH);
        switch (line.kind()) {
            case PLAIN -> write(indent, PLAIN, text.plain());
            case DECISION -> write(indent, color(line.tone()), text.plain());
            case PASTE -> line.text().spans().forEach(span -> write(indent, PLAIN, span.text()));
            case OWNER -> write(indent, BOLD, text.plain());
            case ACT -> write(indent, tone.reaches(ReviewLevel.HIGH) ? color(tone) : PLAIN, text.plain());
            case SOURCE_CODE -> write(indent, PLAIN, text.raw());
            case TRACE -> write(indent, DIM, text.plain());
        }
    }

    private Phrase cut(Phrase phrase, int most) {
        return options.verbose() ? phrase : phrase.shorten(most);
    }

    /** All output passes here, and is escaped as a whole line so that no two pieces can join into a command. */
    private void write(int indent, String style, String text) {
        String inert = Printable.line(text);
        out.append(" ".repeat(indent))
                .append(options.color() && !style.isEmpty() ? "\u001b[" + style + "m" + inert + "\u001b[0m" : inert)
                .append('\n');
    }

    private static String color(ReviewLevel level) {
        return switch (level) {
            case CRITICAL -> "1;35";
            case HIGH -> "1;31";
            case MEDIUM -> "1;33";
            case LOW -> BOLD;
            case NONE -> "1;32";
        };
    }
}
