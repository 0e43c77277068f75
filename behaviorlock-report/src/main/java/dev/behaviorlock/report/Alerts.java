package dev.behaviorlock.report;

import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the reports for GitHub's code scanning and GitLab's Code Quality share: one plain sentence for each finding. */
final class Alerts {
    static final int TEXT_LENGTH = 200;

    /** An alert must name a file, and a lone pair of versions has no lockfile. */
    static final SourceLocation MANIFEST = new SourceLocation("package.json", 1);

    private static final int MESSAGE_LENGTH = 1_000;
    private static final int SHOWN_FUNCTIONS = 10;
    private static final int MOST_REMARKS = 200;

    static List<ReportedFinding> wanted(List<ReportedFinding> open, RenderOptions options) {
        return open.stream()
                .filter(entry -> entry.level() != ReviewLevel.LOW || options.listsLow())
                .toList();
    }

    static Phrase describe(ReportedFinding entry) {
        List<Phrase> facts = new ArrayList<>();
        entry.source()
                .ifPresent(source -> facts.add(Phrase.of(
                        "{}: {}", FindingWording.place(source), source.text().strip())));
        facts.addAll(FindingWording.labels(entry));
        facts.addAll(FindingWording.details(entry));
        facts.add(FindingWording.evidence(entry.behavior()));
        Phrase owner = FindingGroup.heading(
                entry, !PhaseDefinition.observesScripts(entry.finding().phase()));
        return Phrase.of("{}: {}: {}", owner, FindingWording.reason(entry, false), FindingWording.act(entry.behavior()))
                .noting(Phrase.join("; ", facts));
    }

    /** Versions, lines and pids are no part of it, so an alert survives the next push. */
    static String fingerprint(Finding finding) {
        return Sha256.ofFields(List.of(
                        finding.phase().id(),
                        finding.ruleId().id(),
                        finding.behavior().id().hex()))
                .hex();
    }

    /** Only values are shortened, so that no quotation is left open. */
    static String cut(Phrase text) {
        String whole = text.shorten(TEXT_LENGTH).plain();
        return whole.length() <= MESSAGE_LENGTH
                ? whole
                : text.shorten(TEXT_LENGTH / 4).plain();
    }

    /** Returns what opens no alert: what was and was not observed, and the findings that are excused. */
    static List<Phrase> remarks(Report report, List<ReportedFinding> added) {
        ReceiptSummaries receipts = new ReceiptSummaries(report);
        Stream<Phrase> code = receipts.each().stream()
                .map(one -> Phrase.join("; ", one.summary(), Phrase.join("; ", one.notRun(SHOWN_FUNCTIONS))));
        Stream<Phrase> excused = FindingStanding.excused().stream()
                .flatMap(standing -> standing.among(added).stream()
                        .map(entry -> Phrase.of("No alert, as it is " + standing.words() + ": {}", describe(entry))));
        PackageSummaries accounts = new PackageSummaries(report);
        Stream<Phrase> skipped = PackageSummaries.skipped(report).stream()
                .map(one -> Phrase.of("Skipped {}: {}", accounts.introduce(one), NoticeWording.details(one)));
        return Stream.of(
                        ReportOverview.observed(report).keySet().stream()
                                .map(setting -> Phrase.of("Observed: {}", setting)),
                        LimitationList.particular(report).stream(),
                        report.notes().stream().map(NoticeWording::phrase),
                        Stream.concat(Stream.of(receipts.personas()).filter(personas -> !personas.isEmpty()), code),
                        excused,
                        skipped)
                .flatMap(part -> limited(part.toList()))
                .toList();
    }

    private static Stream<Phrase> limited(List<Phrase> sentences) {
        int more = sentences.size() - MOST_REMARKS;
        return more <= 0
                ? sentences.stream()
                : Stream.concat(
                        sentences.stream().limit(MOST_REMARKS),
                        Stream.of(Phrase.of("{} more like these did not fit here.", more)));
    }
}
