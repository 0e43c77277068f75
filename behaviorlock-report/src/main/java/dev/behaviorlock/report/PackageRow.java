package dev.behaviorlock.report;

import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** One row in the table of a review's packages. Many packages that fared alike may share a row. */
record PackageRow(Phrase name, Phrase versions, Phrase changes, Phrase branches, Phrase release) {
    static final List<String> COLUMNS = List.of("Package", "Versions", "What changed", "Branches run", "Release");

    /** How many rows stand before the findings. */
    static final int LEADING = 20;

    private static final List<ChangeStatus> ORDER =
            List.of(ChangeStatus.FAILED, ChangeStatus.OBSERVED, ChangeStatus.NO_SCRIPT, ChangeStatus.SKIPPED);

    /** Returns the rows: those that failed, those with findings by their level, those whose code changed, and then the others. */
    static List<PackageRow> of(Report report) {
        Map<String, List<ReportedFinding>> findings = aboveLowByRelease(report);
        Function<PackageChange, List<ReportedFinding>> own =
                change -> findings.getOrDefault(PackageSummaries.release(change), List.of());
        PackageSummaries summaries = new PackageSummaries(report);
        ReceiptSummaries receipts = new ReceiptSummaries(report);
        List<PackageChange> listed = new ArrayList<>();
        List<PackageRow> shared = new ArrayList<>();
        for (ChangeStatus status : ORDER) {
            for (var group : PackageSummaries.byReason(PackageSummaries.withStatus(report, status))
                    .entrySet()) {
                List<PackageChange> alike = group.getValue();
                if (summaries.shareOneLine(alike) && alike.stream().map(own).allMatch(List::isEmpty)) {
                    Phrase names =
                            Phrase.some(alike.stream().map(PackageChange::name).toList(), 1);
                    Phrase outcome = Phrase.join("; ", status(alike.get(0)), group.getKey());
                    shared.add(new PackageRow(names, Phrase.EMPTY, outcome, Phrase.EMPTY, Phrase.EMPTY));
                } else {
                    listed.addAll(alike);
                }
            }
        }
        listed.sort(Comparator.comparing((PackageChange change) -> change.status() == ChangeStatus.FAILED)
                .thenComparing(own.andThen(
                        all -> all.isEmpty() ? ReviewLevel.NONE : all.get(0).level()))
                .thenComparing(change -> receipts.counted(change)
                                .flatMap(Receipt::changedBranches)
                                .orElse(0)
                        > 0)
                .reversed());
        Stream<PackageRow> rows = listed.stream()
                .map(change ->
                        of(change, own.apply(change), summaries, receipts, PublicationWording.of(report, change)));
        return Stream.concat(rows, shared.stream()).toList();
    }

    private static PackageRow of(
            PackageChange change,
            List<ReportedFinding> findings,
            PackageSummaries summaries,
            ReceiptSummaries receipts,
            Phrase release) {
        Phrase code = receipts.of(change)
                .map(ReceiptSummaries.PackageReceipt::inBrief)
                .orElse(Phrase.EMPTY);
        Phrase outcome = Phrase.join(
                "; ", status(change), Phrase.of(Headline.counts(findings)), code, NoticeWording.details(change));
        return new PackageRow(
                Phrase.join(" ", Phrase.quote(change.name()), summaries.lockfile(change)),
                PackageSummaries.versions(change).noting(Phrase.of(change.from().isEmpty() ? "new" : "")),
                (outcome.isEmpty() ? Phrase.of("no finding above low") : outcome)
                        .noting(Phrase.of(change.cached() ? "cached" : "")),
                receipts.counted(change).map(ReceiptSummaries::share).orElse(Phrase.EMPTY),
                release);
    }

    private static Phrase status(PackageChange change) {
        return Phrase.of(
                switch (change.status()) {
                    case OBSERVED -> "";
                    case FAILED -> "not observed";
                    case NO_SCRIPT -> "no script, so not run";
                    case SKIPPED -> change.to().isEmpty() ? "" : "skipped";
                });
    }

    /** A finding stands under its owner, and under the package whose observation found it. */
    private static Map<String, List<ReportedFinding>> aboveLowByRelease(Report report) {
        Map<String, List<ReportedFinding>> found = new HashMap<>();
        for (ReportedFinding act : ReportedFinding.acts(report)) {
            if (act.level() != ReviewLevel.LOW) {
                act.withParts()
                        .flatMap(one -> Stream.of(
                                one.owner(),
                                one.comparison().candidate().subject().toString()))
                        .distinct()
                        .forEach(release -> found.computeIfAbsent(release, key -> new ArrayList<>())
                                .add(act));
            }
        }
        return found;
    }

    List<Phrase> cells() {
        return List.of(name, versions, changes, branches, release);
    }

    /** Returns the row for a format without tables. */
    Phrase line() {
        Phrase facts = Phrase.join("; ", changes, branches.within("branches run: {}"), release.within("release: {}"));
        return Phrase.of("{}: {}", Phrase.join(" ", name, versions), facts);
    }
}
