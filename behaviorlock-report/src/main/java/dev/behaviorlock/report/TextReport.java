package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.text.Printable;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The report for a terminal: the result, the findings by level, and then what they rest on. */
final class TextReport {
    private static final int SHOWN_PRESSING = 10;
    private static final int SHOWN_OTHERWISE = 3;
    private static final int SHOWN_LINES = 12;
    private static final int SHOWN_PACKAGES = 300;
    private static final int ROW_LENGTH = 110;
    private static final int ACT_LENGTH = 200;
    private static final int EVIDENCE_LENGTH = 130;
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
        line(0, BOLD, Overview.title(report));
        line(0, color(headline.tone()), "Result: " + headline.text());
        List<ReportedFinding> added = ReportedFinding.added(report);
        for (ReviewLevel level : List.of(ReviewLevel.CRITICAL, ReviewLevel.HIGH, ReviewLevel.MEDIUM, ReviewLevel.LOW)) {
            level(
                    level,
                    added.stream()
                            .filter(entry -> entry.level() == level && !entry.isWaived())
                            .toList());
        }
        findings(
                "WAIVED (no effect on the exit code)",
                BOLD,
                added.stream().filter(ReportedFinding::isWaived).toList(),
                true);
        list("New orders of events (no level)", Overview.sequences(report), SHOWN_OTHERWISE);
        findings("In both versions (no effect on the exit code)", BOLD, ReportedFinding.unchanged(report), false);
        removed();
        packages();
        observed();
        list("What was not observed", Overview.limitations(report), Integer.MAX_VALUE);
        if (!report.notes().isEmpty()) {
            out.append('\n');
            report.notes().forEach(note -> line(0, PLAIN, note));
        }
        return out.toString();
    }

    private void level(ReviewLevel level, List<ReportedFinding> entries) {
        String heading = level.id().toUpperCase(Locale.ROOT);
        if (level != ReviewLevel.LOW || options.listsLow()) {
            findings(heading, color(level), entries, true);
        } else if (!entries.isEmpty()) {
            heading(color(level), heading);
            line(
                    2,
                    PLAIN,
                    Wording.count(entries.size(), "low finding") + "; --verbose lists "
                            + (entries.size() == 1 ? "it" : "them"));
        }
    }

    private void findings(String heading, String style, List<ReportedFinding> entries, boolean isNew) {
        if (entries.isEmpty()) {
            return;
        }
        heading(style, heading);
        for (Group group : Group.of(entries, report)) {
            line(2, BOLD, group.owner() + (group.context().isEmpty() ? "" : " (" + group.context() + ")"));
            group.runs().forEach(run -> run(run, isNew));
        }
    }

    private void run(List<ReportedFinding> run, boolean isNew) {
        ReportedFinding first = run.get(0);
        boolean underItsLevel = isNew && !first.isWaived();
        line(
                4,
                PLAIN,
                first.finding().ruleId() + "  " + first.finding().reason()
                        + (underItsLevel ? "" : " (" + first.level().id() + ")"));
        int shown =
                shown(run.size(), isNew && first.level().reaches(ReviewLevel.HIGH) ? SHOWN_PRESSING : SHOWN_OTHERWISE);
        if (isNew && first.level() == ReviewLevel.CRITICAL) {
            shown = run.size();
        }
        for (int i = 0; i < shown; i++) {
            ReportedFinding entry = run.get(i);
            if (i > 0 && !options.verbose() && entry.interprets(run.get(i - 1))) {
                line(
                        8,
                        PLAIN,
                        "through " + cut(entry.behavior().target(), ACT_LENGTH) + ", "
                                + Wording.source(entry.behavior()));
                continue;
            }
            List<String> labels = Wording.labels(entry);
            line(
                    6,
                    underItsLevel && entry.level().reaches(ReviewLevel.HIGH) ? color(entry.level()) : PLAIN,
                    cut(Wording.act(entry.behavior()), ACT_LENGTH)
                            + (labels.isEmpty() ? "" : "  [" + String.join("; ", labels) + "]"));
            if (isNew || options.verbose()) {
                Wording.details(entry).forEach(detail -> line(8, PLAIN, cut(detail.line(), ACT_LENGTH)));
                line(
                        8,
                        DIM,
                        Wording.source(entry.behavior())
                                + entry.finding()
                                        .evidenceText()
                                        .map(text -> ": "
                                                + (options.verbose()
                                                        ? text
                                                        : Wording.excerpt(text, entry.behavior(), EVIDENCE_LENGTH)))
                                        .orElse(""));
            }
        }
        rest(6, run.size() - shown);
    }

    private void removed() {
        List<Behavior> removed = Overview.removed(report);
        if (removed.isEmpty()) {
            return;
        }
        heading(BOLD, "Only in the old version");
        int shown = 0;
        for (Behavior behavior : removed) {
            if (options.verbose() || behavior.type().equals(BehaviorType.PACKAGE_SCRIPT)) {
                line(2, PLAIN, behavior.owner() + ": " + cut(Wording.step(behavior), ACT_LENGTH));
                shown++;
            }
        }
        if (shown == 0) {
            line(
                    2,
                    PLAIN,
                    Wording.count(removed.size(), "behavior") + "; --verbose lists "
                            + (removed.size() == 1 ? "it" : "them"));
        } else {
            rest(2, removed.size() - shown);
        }
    }

    private void packages() {
        if (!report.packages().isEmpty()) {
            heading(BOLD, "Packages");
        }
        Accounts.byStatus(report).forEach((status, changes) -> {
            line(2, PLAIN, status + ": " + changes.size());
            Accounts.byReason(changes).forEach(this::packages);
        });
    }

    /** Packages that fared alike share their lines, unless they failed or ran. */
    private void packages(String reason, List<PackageChange> changes) {
        ChangeStatus status = changes.get(0).status();
        if (options.verbose()
                || changes.size() <= SHOWN_OTHERWISE
                || status == ChangeStatus.FAILED
                || status == ChangeStatus.OBSERVED) {
            changes.forEach(change -> line(4, PLAIN, cut(Accounts.line(change), SENTENCE_LENGTH)));
            return;
        }
        int indent = reason.isEmpty() ? 4 : 6;
        if (!reason.isEmpty()) {
            line(4, PLAIN, cut(reason, SENTENCE_LENGTH) + ":");
        }
        int shown = shown(changes.size(), SHOWN_PACKAGES);
        StringBuilder row = new StringBuilder();
        for (PackageChange change : changes.subList(0, shown)) {
            String name = cut(change.name() + "@" + change.to().or(change::from).orElse(""), ACT_LENGTH);
            if (!row.isEmpty() && row.length() + name.length() > ROW_LENGTH) {
                line(indent, PLAIN, row.toString());
                row.setLength(0);
            }
            row.append(row.isEmpty() ? "" : "  ").append(name);
        }
        line(indent, PLAIN, row.toString());
        rest(indent, changes.size() - shown);
    }

    private void observed() {
        Map<String, List<String>> observed = Overview.observed(report);
        if (!observed.isEmpty()) {
            heading(BOLD, "What was observed");
        }
        observed.forEach((setting, lines) -> {
            line(2, PLAIN, setting);
            int shown = shown(lines.size(), SHOWN_LINES);
            lines.subList(0, shown).forEach(text -> line(4, PLAIN, cut(text, ACT_LENGTH)));
            rest(4, lines.size() - shown);
        });
    }

    private void list(String heading, List<String> lines, int most) {
        if (lines.isEmpty()) {
            return;
        }
        heading(BOLD, heading);
        int shown = shown(lines.size(), most);
        lines.subList(0, shown).forEach(text -> line(2, PLAIN, "- " + cut(text, SENTENCE_LENGTH)));
        rest(2, lines.size() - shown);
    }

    /** A line that says "1 more" would take the room of the one that it hides. */
    private int shown(int size, int most) {
        return options.verbose() || size - 1 <= most ? size : most;
    }

    private void rest(int indent, int hidden) {
        if (hidden > 0) {
            line(indent, PLAIN, "and " + hidden + " more; --verbose lists " + (hidden == 1 ? "it" : "them"));
        }
    }

    private String cut(String text, int most) {
        return options.verbose() ? text : Wording.shorten(text, most);
    }

    private void heading(String style, String text) {
        out.append('\n');
        line(0, style, text);
    }

    /** All output passes here, and is escaped as a whole line so that no two pieces can join into a command. */
    private void line(int indent, String style, String text) {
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
