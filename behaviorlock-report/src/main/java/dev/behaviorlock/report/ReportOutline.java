package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ResultChanges;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.report.ReportSection.Kind;
import dev.behaviorlock.report.ReportSection.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The sections of the reports for people, in their order and their words. A section may be empty. */
record ReportOutline(Report report, RenderOptions options, List<ReportedFinding> acts) {
    static final List<ReviewLevel> LEVELS =
            List.of(ReviewLevel.CRITICAL, ReviewLevel.HIGH, ReviewLevel.MEDIUM, ReviewLevel.LOW);
    static final String IN_BOTH = "In both versions (no effect on the exit code)";

    private static final int FEW = 3;
    private static final int SEVERAL = 10;
    private static final int MANY = 25;
    private static final int EVIDENCE_LENGTH = 130;

    ReportOutline(Report report, RenderOptions options) {
        this(report, options, ReportedFinding.acts(report));
    }

    ReportSection notes() {
        List<Phrase> notes = new ArrayList<>(PublicationWording.withoutRow(report));
        report.notes().forEach(note -> notes.add(NoticeWording.phrase(note)));
        return list("Notes", notes, MANY);
    }

    /** Returns the findings that count, with a section for each level. */
    List<ReportSection> open() {
        return LEVELS.stream().map(this::open).toList();
    }

    private ReportSection open(ReviewLevel level) {
        List<ReportedFinding> entries = ReportedFinding.at(level, FindingStanding.OPEN.among(acts));
        if (level != ReviewLevel.LOW || options.listsLow()) {
            return new ReportSection(level.id(), level, findings(entries, true));
        }
        long uncompared = entries.stream().filter(ReportedFinding::isUncompared).count();
        long low = entries.size() - uncompared;
        List<Line> lines = new ArrayList<>(ReportSection.counted(0, Phrase.count(low, "low finding"), low));
        lines.addAll(ReportSection.counted(
                0, Phrase.of("{} not compared with an old version", Phrase.count(uncompared, "behavior")), uncompared));
        return new ReportSection(level.id(), lines);
    }

    ReportSection excused(FindingStanding standing) {
        return new ReportSection(
                standing.words() + " (no effect on the exit code)", findings(standing.among(acts), true));
    }

    ReportSection inBothVersions() {
        return new ReportSection(IN_BOTH, findings(ReportedFinding.unchanged(report), false));
    }

    ReportSection notObserved() {
        List<Phrase> limits = options.verbose() ? LimitationList.all(report) : LimitationList.particular(report);
        return list("What was not observed", limits, Integer.MAX_VALUE);
    }

    /** Returns what the result rests on. */
    List<ReportSection> background() {
        return List.of(
                results(),
                changedCode(),
                list("New orders of events (no level)", ReportOverview.sequences(report), FEW),
                removed(),
                observed());
    }

    private List<Line> findings(List<ReportedFinding> entries, boolean isNew) {
        List<Line> lines = new ArrayList<>();
        for (FindingGroup group : FindingGroup.of(entries, report)) {
            lines.add(new Line(0, Kind.OWNER, group.heading()));
            group.runs().forEach(run -> addRule(lines, run, isNew));
        }
        return lines;
    }

    private void addRule(List<Line> lines, List<ReportedFinding> run, boolean isNew) {
        ReportedFinding first = run.get(0);
        Phrase reason = FindingWording.reason(first, !isNew || !first.finding().isOpen());
        lines.add(Line.of(1, Phrase.of("{}  {}", first.finding().ruleId(), reason)));
        int most = isNew && first.level().reaches(ReviewLevel.HIGH) ? SEVERAL : FEW;
        int shown = isNew && first.level() == ReviewLevel.CRITICAL
                ? run.size()
                : ReportSection.shown(run.size(), most, options);
        for (int i = 0; i < shown; i++) {
            ReportedFinding entry = run.get(i);
            Behavior behavior = entry.behavior();
            if (i > 0 && !options.verbose() && entry.interprets(run.get(i - 1))) {
                lines.add(
                        Line.of(3, Phrase.of("through {}, {}", behavior.target(), FindingWording.evidence(behavior))));
                continue;
            }
            Phrase labels = Phrase.join("; ", FindingWording.labels(entry));
            String template = labels.isEmpty() ? "{}{}" : "{}  [{}]";
            lines.add(new Line(2, Kind.ACT, Phrase.of(template, FindingWording.act(behavior), labels)));
            if (isNew || options.verbose()) {
                addGrounds(lines, entry);
            }
        }
        lines.addAll(ReportSection.rest(2, run.size() - shown));
    }

    /** The code comes first, since that is what a reader can judge. */
    private void addGrounds(List<Line> lines, ReportedFinding entry) {
        entry.source().ifPresent(source -> {
            lines.add(Line.of(3, FindingWording.place(source)));
            if (!source.text().isBlank()) {
                String code = source.line() + " | " + source.text().strip();
                lines.add(new Line(4, Kind.SOURCE_CODE, Phrase.quote(code)));
            }
        });
        FindingWording.details(entry).forEach(detail -> lines.add(Line.of(3, detail)));
        lines.addAll(ReportSection.some(3, FindingWording.parts(entry), FEW, options));
        Phrase call = entry.evidenceText()
                .map(text -> options.verbose() ? text : FindingWording.excerpt(text, entry.behavior(), EVIDENCE_LENGTH))
                .map(Phrase::quote)
                .orElse(Phrase.EMPTY);
        lines.add(new Line(3, Kind.TRACE, Phrase.join(": ", FindingWording.evidence(entry.behavior()), call)));
    }

    /** Packages with examples come first, since a long list is cut. */
    private ReportSection results() {
        List<ReceiptSummaries.PackageReceipt> changed = new ReceiptSummaries(report)
                .each().stream()
                        .filter(one ->
                                !one.forCaller().isEmpty() || !one.examples().isEmpty())
                        .sorted(Comparator.comparing(one -> one.examples().isEmpty()))
                        .toList();
        List<Line> lines = new ArrayList<>();
        for (ReceiptSummaries.PackageReceipt one : changed) {
            lines.add(Line.of(0, Phrase.join(": ", Phrase.of("{}", one.subject()), one.forCaller())));
            for (ResultChanges.Example example : one.examples()) {
                lines.add(Line.of(1, Phrase.quote(example.call())));
                lines.add(Line.of(2, Phrase.of("was {}, is now {}", example.before(), example.after())));
            }
        }
        return new ReportSection("What changed for a caller", lines);
    }

    private ReportSection changedCode() {
        ReceiptSummaries receipts = new ReceiptSummaries(report);
        List<ReceiptSummaries.PackageReceipt> listed = options.verbose() ? receipts.each() : receipts.notable(report);
        int most = options.verbose() ? Integer.MAX_VALUE : listed.size() == 1 ? MANY : FEW;
        List<Line> lines = new ArrayList<>();
        if (!receipts.personas().isEmpty()) {
            lines.add(Line.of(0, receipts.personas()));
        }
        for (ReceiptSummaries.PackageReceipt one : listed) {
            lines.add(Line.of(0, one.summary()));
            one.notRun(most).forEach(function -> lines.add(Line.of(1, function)));
            if (options.verbose() || report.packages().isEmpty()) {
                one.files(options.verbose() ? most : SEVERAL).forEach(files -> lines.add(Line.of(1, files)));
            }
        }
        return new ReportSection("Changed code", lines);
    }

    /** Lists what only the old version did, install scripts first. */
    private ReportSection removed() {
        List<Behavior> removed = report.comparisons().stream()
                .flatMap(comparison -> comparison.removed().stream())
                .toList();
        List<Line> lines = removed.stream()
                .filter(behavior -> options.verbose() || FindingWording.isScript(behavior))
                .sorted(Comparator.comparing(behavior -> !FindingWording.isScript(behavior)))
                .map(behavior -> Line.of(0, Phrase.of("{}: {}", behavior.owner(), FindingWording.step(behavior))))
                .collect(Collectors.toCollection(ArrayList::new));
        int rest = removed.size() - lines.size();
        lines.addAll(
                lines.isEmpty()
                        ? ReportSection.counted(0, Phrase.count(rest, "behavior"), rest)
                        : ReportSection.rest(0, rest));
        return new ReportSection("Only in the old version", lines);
    }

    private ReportSection observed() {
        List<Line> lines = new ArrayList<>();
        ReportOverview.observed(report).forEach((setting, steps) -> {
            lines.add(Line.of(0, setting));
            lines.addAll(ReportSection.some(1, steps, report.packages().isEmpty() ? SEVERAL : FEW, options));
        });
        return new ReportSection("What was observed", lines);
    }

    private ReportSection list(String heading, List<Phrase> items, int most) {
        return new ReportSection(heading, ReportSection.some(0, items, most, options));
    }
}
