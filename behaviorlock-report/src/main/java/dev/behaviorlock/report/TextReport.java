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

/** The report for a terminal: the result, what to decide, the findings by level, and then what they rest on. */
final class TextReport {
    private static final int SHOWN_PRESSING = 10;
    private static final int SHOWN_OTHERWISE = 3;
    private static final int SHOWN_LINES = 12;
    private static final int SHOWN_FUNCTIONS = 25;
    private static final int SHOWN_NOTES = 25;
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
        line(0, BOLD, "{}", ReportOverview.title(report));
        write(0, color(headline.tone()), "Result: " + headline.text());
        PackageDecision.sections(report, options).forEach(this::decisions);
        list("Notes", ReportOverview.notes(report), SHOWN_NOTES);
        List<ReportedFinding> added = ReportedFinding.added(report);
        for (ReviewLevel level : List.of(ReviewLevel.CRITICAL, ReviewLevel.HIGH, ReviewLevel.MEDIUM, ReviewLevel.LOW)) {
            level(
                    level,
                    FindingStanding.OPEN.among(added).stream()
                            .filter(entry -> entry.level() == level)
                            .toList());
        }
        for (FindingStanding standing : FindingStanding.excused()) {
            findings(
                    standing.words().toUpperCase(Locale.ROOT) + " (no effect on the exit code)",
                    BOLD,
                    standing.among(added),
                    true);
        }
        list("New orders of events (no level)", ReportOverview.sequences(report), SHOWN_OTHERWISE);
        findings("In both versions (no effect on the exit code)", BOLD, ReportedFinding.unchanged(report), false);
        removed();
        receipts();
        packages();
        observed();
        list(
                "What was not observed",
                options.verbose() ? LimitationList.all(report) : LimitationList.folded(report),
                Integer.MAX_VALUE);
        return out.toString();
    }

    private void decisions(PackageDecision.Section section) {
        heading(BOLD, section.heading());
        for (PackageDecision decision : section.decisions()) {
            line(2, color(decision.tone()), "{}: {}", Phrase.of(decision.label()), decision.subject());
            write(4, PLAIN, cut(decision.what(), SENTENCE_LENGTH));
            List<String> waivers = decision.waivers().entries();
            if (!decision.command().isEmpty()) {
                write(4, PLAIN, "If that is expected, run: " + decision.command());
            } else if (!waivers.isEmpty()) {
                write(4, PLAIN, "If that is expected, add to the policy's \"waivers\":");
                int shown = shown(waivers.size(), SHOWN_PRESSING);
                for (int i = 0; i < shown; i++) {
                    write(6, DIM, waivers.get(i) + (i + 1 < shown ? "," : ""));
                }
                rest(6, waivers.size() - shown);
            }
            if (decision.waivers().leftOut() > 0) {
                line(4, PLAIN, "{}", decision.waivers().caveat());
            }
        }
    }

    private void level(ReviewLevel level, List<ReportedFinding> entries) {
        String heading = level.id().toUpperCase(Locale.ROOT);
        if (level != ReviewLevel.LOW || options.listsLow()) {
            findings(heading, color(level), entries, true);
        } else if (!entries.isEmpty()) {
            heading(color(level), heading);
            counted(2, FindingWording.lowFindings(entries), entries.size());
        }
    }

    private void findings(String heading, String style, List<ReportedFinding> entries, boolean isNew) {
        if (entries.isEmpty()) {
            return;
        }
        heading(style, heading);
        for (FindingGroup group : FindingGroup.of(entries, report)) {
            line(2, BOLD, "{}", group.heading());
            group.runs().forEach(run -> run(run, isNew));
        }
    }

    private void run(List<ReportedFinding> run, boolean isNew) {
        ReportedFinding first = run.get(0);
        boolean underItsLevel = isNew && first.finding().isOpen();
        line(4, PLAIN, "{}  {}", first.finding().ruleId(), FindingWording.reason(first, !underItsLevel));
        int shown =
                shown(run.size(), isNew && first.level().reaches(ReviewLevel.HIGH) ? SHOWN_PRESSING : SHOWN_OTHERWISE);
        if (isNew && first.level() == ReviewLevel.CRITICAL) {
            shown = run.size();
        }
        for (int i = 0; i < shown; i++) {
            ReportedFinding entry = run.get(i);
            if (i > 0 && !options.verbose() && entry.interprets(run.get(i - 1))) {
                line(8, PLAIN, "through {}, {}", entry.behavior().target(), FindingWording.evidence(entry.behavior()));
                continue;
            }
            Phrase labels = Phrase.join("; ", FindingWording.labels(entry));
            line(
                    6,
                    underItsLevel && entry.level().reaches(ReviewLevel.HIGH) ? color(entry.level()) : PLAIN,
                    labels.isEmpty() ? "{}{}" : "{}  [{}]",
                    FindingWording.act(entry.behavior()),
                    labels);
            if (isNew || options.verbose()) {
                grounds(entry);
            }
        }
        rest(6, run.size() - shown);
    }

    /** The code comes first, since that is what a reader can judge. */
    private void grounds(ReportedFinding entry) {
        entry.source().ifPresent(source -> {
            line(8, PLAIN, "{}", FindingWording.place(source));
            if (!source.text().isBlank()) {
                String code = source.text().strip();
                write(
                        10,
                        PLAIN,
                        source.line() + " | " + (options.verbose() ? code : FindingWording.shorten(code, ACT_LENGTH)));
            }
        });
        FindingWording.details(entry).forEach(detail -> line(8, PLAIN, "{}", detail));
        Phrase call = entry.finding()
                .evidenceText()
                .map(text -> options.verbose() ? text : FindingWording.excerpt(text, entry.behavior(), EVIDENCE_LENGTH))
                .map(Phrase::quote)
                .orElse(Phrase.EMPTY);
        line(8, DIM, "{}", Phrase.join(": ", List.of(FindingWording.evidence(entry.behavior()), call)));
    }

    private void removed() {
        List<Behavior> removed = ReportOverview.removed(report);
        if (removed.isEmpty()) {
            return;
        }
        heading(BOLD, "Only in the old version");
        int shown = 0;
        for (Behavior behavior : removed) {
            if (options.verbose() || behavior.type().equals(BehaviorType.PACKAGE_SCRIPT)) {
                line(2, PLAIN, "{}: {}", behavior.owner(), FindingWording.step(behavior));
                shown++;
            }
        }
        if (shown == 0) {
            counted(2, Phrase.count(removed.size(), "behavior"), removed.size());
        } else {
            rest(2, removed.size() - shown);
        }
    }

    private void receipts() {
        ReceiptSummaries receipts = new ReceiptSummaries(report);
        List<ReceiptSummaries.PackageReceipt> listed = options.verbose() ? receipts.each() : receipts.notable(report);
        if (listed.isEmpty() && receipts.personas().isEmpty()) {
            return;
        }
        heading(BOLD, "Changed code");
        int most = options.verbose() ? Integer.MAX_VALUE : listed.size() == 1 ? SHOWN_FUNCTIONS : SHOWN_OTHERWISE;
        for (ReceiptSummaries.PackageReceipt one : listed) {
            line(2, PLAIN, "{}", one.summary());
            one.notRun(most).forEach(function -> line(4, PLAIN, "{}", function));
            if (options.verbose() || report.packages().isEmpty()) {
                one.files(options.verbose() ? most : SHOWN_PRESSING).forEach(files -> line(4, PLAIN, "{}", files));
            }
        }
        if (!receipts.personas().isEmpty()) {
            line(2, PLAIN, "{}", receipts.personas());
        }
    }

    private void packages() {
        if (!report.packages().isEmpty()) {
            heading(BOLD, "Packages");
        }
        PackageSummaries accounts = new PackageSummaries(report);
        PackageSummaries.byStatus(report).forEach((status, changes) -> {
            write(2, PLAIN, status + ": " + changes.size());
            PackageSummaries.byReason(changes).forEach((reason, alike) -> packages(accounts, reason, alike));
        });
    }

    /** Packages that fared alike share their lines, unless they failed or ran. */
    private void packages(PackageSummaries accounts, Phrase reason, List<PackageChange> changes) {
        ChangeStatus status = changes.get(0).status();
        if (!options.verbose() && accounts.shareOneLine(changes)) {
            line(4, PLAIN, "{}", PackageSummaries.oneLine(reason, changes));
            return;
        }
        if (options.verbose()
                || changes.size() <= SHOWN_OTHERWISE
                || status == ChangeStatus.FAILED
                || status == ChangeStatus.OBSERVED
                || changes.stream().anyMatch(accounts::hasReceipt)) {
            changes.forEach(change -> write(4, PLAIN, cut(accounts.line(change), SENTENCE_LENGTH)));
            return;
        }
        int indent = reason.isEmpty() ? 4 : 6;
        if (!reason.isEmpty()) {
            line(4, PLAIN, "{}:", reason);
        }
        int shown = shown(changes.size(), SHOWN_PACKAGES);
        StringBuilder row = new StringBuilder();
        for (PackageChange change : changes.subList(0, shown)) {
            String name = cut(
                    Phrase.quote(
                            change.name() + "@" + change.to().or(change::from).orElse("")),
                    ACT_LENGTH);
            if (!row.isEmpty() && row.length() + name.length() > ROW_LENGTH) {
                write(indent, PLAIN, row.toString());
                row.setLength(0);
            }
            row.append(row.isEmpty() ? "" : "  ").append(name);
        }
        write(indent, PLAIN, row.toString());
        rest(indent, changes.size() - shown);
    }

    private void observed() {
        Map<Phrase, List<Phrase>> observed = ReportOverview.observed(report);
        if (!observed.isEmpty()) {
            heading(BOLD, "What was observed");
        }
        observed.forEach((setting, lines) -> {
            line(2, PLAIN, "{}", setting);
            int shown = shown(lines.size(), report.packages().isEmpty() ? SHOWN_LINES : SHOWN_OTHERWISE);
            lines.subList(0, shown).forEach(text -> line(4, PLAIN, "{}", text));
            rest(4, lines.size() - shown);
        });
    }

    private void list(String heading, List<Phrase> lines, int most) {
        if (lines.isEmpty()) {
            return;
        }
        heading(BOLD, heading);
        int shown = shown(lines.size(), most);
        lines.subList(0, shown).forEach(text -> write(2, PLAIN, "- " + cut(text, SENTENCE_LENGTH)));
        rest(2, lines.size() - shown);
    }

    /** A line that says "1 more" would take the room of the one that it hides. */
    private int shown(int size, int most) {
        return options.verbose() || size - 1 <= most ? size : most;
    }

    private void rest(int indent, int hidden) {
        if (hidden > 0) {
            counted(indent, Phrase.of("and {} more", hidden), hidden);
        }
    }

    private void counted(int indent, Phrase count, int hidden) {
        line(indent, PLAIN, hidden == 1 ? "{}; --verbose lists it" : "{}; --verbose lists them", count);
    }

    private String cut(Phrase phrase, int most) {
        return (options.verbose() ? phrase : phrase.shorten(most)).plain();
    }

    private void heading(String style, String text) {
        out.append('\n');
        write(0, style, text);
    }

    private void line(int indent, String style, String template, Object... values) {
        write(indent, style, cut(Phrase.of(template, values), ACT_LENGTH));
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
