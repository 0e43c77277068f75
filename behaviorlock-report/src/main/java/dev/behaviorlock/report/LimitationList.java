package dev.behaviorlock.report;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.SkipReason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Says what a report does not rest on. Every report has something to say here. */
final class LimitationList {
    private static final int NAMED_SUBJECTS = 3;
    private static final int SHOWN_ALIKE = 3;

    private final Report report;
    private final boolean folds;

    private LimitationList(Report report, boolean folds) {
        this.report = report;
        this.folds = folds;
    }

    /** Returns each limitation once. One that holds for only some comparisons names them. */
    static List<Phrase> all(Report report) {
        return new LimitationList(report, false).sentences();
    }

    /** Returns the same, but lets the first of many sentences that differ only in their values stand for them all. */
    static List<Phrase> folded(Report report) {
        return new LimitationList(report, true).sentences();
    }

    private List<Phrase> sentences() {
        List<Phrase> sentences = new ArrayList<>(ofPackages());
        sentences.addAll(ofComparisons());
        if (!report.packages().isEmpty() || report.comparisons().isEmpty()) {
            sentences.add(Phrase.of(
                    PackageSummaries.isWholeProject(report)
                            ? "The project's own code was not observed."
                            : "The project's own code and the packages that did not change were not observed."));
        } else if (sentences.isEmpty()) {
            sentences.add(Phrase.of("A run shows only what the code did in that run."));
        }
        return sentences;
    }

    private List<Phrase> ofPackages() {
        List<Phrase> sentences = new ArrayList<>();
        PackageSummaries.byStatus(report).forEach((status, changes) -> {
            PackageChange first = changes.get(0);
            if (first.status() == ChangeStatus.FAILED && folds && changes.size() > SHOWN_ALIKE) {
                sentences.add(Phrase.of(
                        "{} packages could not be observed, each for the reason given above.", changes.size()));
            } else if (first.status() == ChangeStatus.FAILED) {
                changes.forEach(change -> sentences.add(Phrase.of(
                        "{} could not be observed: {}",
                        PackageSummaries.change(change),
                        NoticeWording.details(change))));
            } else if (first.status() == ChangeStatus.NO_SCRIPT) {
                sentences.add(Phrase.of(
                        "No code ran of {} with no install script.", Phrase.count(changes.size(), "package")));
            } else if (first.status() == ChangeStatus.SKIPPED
                    && !PackageSummaries.isSkipped(first, SkipReason.REMOVED)) {
                PackageSummaries.byReason(changes)
                        .forEach((reason, skipped) -> sentences.add(
                                Phrase.of("{} did not run: {}.", Phrase.count(skipped.size(), "package"), reason)));
            }
        });
        return sentences;
    }

    private List<Phrase> ofComparisons() {
        boolean onePair = ReportOverview.isOnePair(report);
        Map<Phrase, Set<String>> holders = new LinkedHashMap<>();
        Map<Notice, Phrase> worded = new HashMap<>();
        Set<String> all = new HashSet<>();
        boolean laterCodeRan =
                ReportOverview.runs(report).stream().anyMatch(run -> !PhaseDefinition.observesScripts(run.phase()));
        for (Comparison comparison : ReportOverview.explained(report)) {
            String label = onePair
                    ? comparison.phase().id()
                    : comparison.candidate().subject().toString();
            for (Notice notice : limitations(comparison, laterCodeRan)) {
                all.add(label);
                holders.computeIfAbsent(
                                worded.computeIfAbsent(notice, NoticeWording::phrase), key -> new LinkedHashSet<>())
                        .add(label);
            }
        }
        if (folds && !onePair) {
            holders = fold(holders);
        }
        List<Map.Entry<Phrase, Set<String>>> entries = new ArrayList<>(holders.entrySet());
        if (!onePair) {
            // A long list is cut, so what holds for the most packages comes first.
            entries.sort(Comparator.comparingInt(entry -> -entry.getValue().size()));
        }
        List<Phrase> sentences = new ArrayList<>();
        for (Map.Entry<Phrase, Set<String>> entry : entries) {
            List<String> labels = List.copyOf(entry.getValue());
            boolean everywhere = labels.size() == all.size() && (all.size() > 1 || onePair);
            sentences.add(entry.getKey().noting(everywhere ? Phrase.EMPTY : Phrase.some(labels, NAMED_SUBJECTS)));
        }
        return sentences;
    }

    private static Map<Phrase, Set<String>> fold(Map<Phrase, Set<String>> holders) {
        Map<Object, List<Phrase>> alike = new LinkedHashMap<>();
        for (Phrase sentence : holders.keySet()) {
            String words = sentence.write(span -> span.kind() == Phrase.Kind.OWN ? span.text() : "");
            // A sentence that is quoted whole is like no other.
            alike.computeIfAbsent(words.endsWith(".") ? words : sentence, key -> new ArrayList<>())
                    .add(sentence);
        }
        Map<Phrase, Set<String>> folded = new LinkedHashMap<>();
        for (List<Phrase> group : alike.values()) {
            Phrase first = Phrase.of("{} There are {} more like it.", group.get(0), group.size() - 1);
            for (Phrase sentence : group) {
                folded.computeIfAbsent(group.size() > SHOWN_ALIKE ? first : sentence, key -> new LinkedHashSet<>())
                        .addAll(Objects.requireNonNull(holders.get(sentence)));
            }
        }
        return folded;
    }

    private static List<Notice> limitations(Comparison comparison, boolean laterCodeRan) {
        List<Notice> sentences = new ArrayList<>(comparison.limitations());
        if (laterCodeRan) {
            // It says that only install scripts are covered, which then is not true of the report.
            sentences.remove(PhaseDefinition.LIFECYCLE.scope());
        }
        if (comparison.baselineSkipped()) {
            sentences.add(0, NoticeKind.OLD_VERSION_NOT_RUN.of());
        }
        comparison.receipt().ifPresent(receipt -> sentences.addAll(0, receipt.leftOut()));
        return sentences;
    }
}
