package dev.behaviorlock.report;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lists what a report did not observe: packages that did not run, and the limitations of its comparisons. */
record LimitationList(Report report, boolean folds) {
    private static final int NAMED_SUBJECTS = 3;
    private static final int SHOWN_ALIKE = 3;

    /** These hold for every run of their kind, so the manual says them once. */
    private static final Set<NoticeKind> STANDING = Set.of(
            NoticeKind.NETWORK_SINKHOLE,
            NoticeKind.VARIABLES_SEEN_ONLY_IN_NODE,
            NoticeKind.ONE_SYSTEM,
            NoticeKind.FEW_PERSONAS,
            NoticeKind.EXERCISE_SCOPE);

    /** Returns each limitation once. One that holds for only some comparisons names them. */
    static List<Phrase> all(Report report) {
        return new LimitationList(report, false).sentences();
    }

    /** Returns those of this report, with one pointer for the standing ones. The first of many alike stands for all. */
    static List<Phrase> particular(Report report) {
        return new LimitationList(report, true).sentences();
    }

    private List<Phrase> sentences() {
        List<Phrase> sentences = new ArrayList<>(ofPackages());
        sentences.addAll(ofComparisons());
        if ((!report.packages().isEmpty() || report.comparisons().isEmpty()) && !ReportOverview.isOfPackage(report)) {
            sentences.add(Phrase.of(
                    PackageSummaries.isWholeProject(report)
                            ? "The project's own code was not observed."
                            : "The project's own code and the packages that did not change were not observed."));
        } else if (sentences.isEmpty() && !folds) {
            sentences.add(Phrase.of("A run shows only what the code did in that run."));
        }
        if (!report.publications().isEmpty()) {
            sentences.add(PublicationWording.CAVEAT);
        }
        if (folds) {
            sentences.add(Phrase.of("The limits of every run are in the manual: docs/observation.md#what-is-not-seen"));
        }
        return sentences;
    }

    private List<Phrase> ofPackages() {
        List<Phrase> sentences = new ArrayList<>();
        for (PackageChange change : PackageSummaries.withStatus(report, ChangeStatus.FAILED)) {
            Phrase name = PackageSummaries.change(change);
            sentences.add(Phrase.of("{} could not be observed: {}", name, NoticeWording.details(change)));
        }
        if (folds && sentences.size() > SHOWN_ALIKE) {
            String all = "{} packages could not be observed, each for the reason given above.";
            sentences = new ArrayList<>(List.of(Phrase.of(all, sentences.size())));
        }
        int noScript =
                PackageSummaries.withStatus(report, ChangeStatus.NO_SCRIPT).size();
        if (noScript > 0) {
            sentences.add(Phrase.of("No code ran of {} with no install script.", Phrase.count(noScript, "package")));
        }
        for (var alike :
                PackageSummaries.byReason(PackageSummaries.skipped(report)).entrySet()) {
            Phrase count = Phrase.count(alike.getValue().size(), "package");
            sentences.add(Phrase.of("{} did not run: {}.", count, alike.getKey()));
        }
        return sentences;
    }

    private List<Phrase> ofComparisons() {
        boolean onePair = ReportOverview.isOnePair(report);
        Map<Notice, Set<String>> subjects = new LinkedHashMap<>();
        Set<String> all = new HashSet<>();
        boolean laterCodeRan =
                ReportOverview.runs(report).stream().anyMatch(run -> !PhaseDefinition.observesScripts(run.phase()));
        for (Comparison comparison : ReportOverview.explained(report)) {
            String label = onePair
                    ? comparison.phase().id()
                    : comparison.candidate().subject().toString();
            for (Notice notice : limitations(comparison, laterCodeRan)) {
                all.add(label);
                subjects.computeIfAbsent(notice, key -> new LinkedHashSet<>()).add(label);
            }
        }
        List<Map.Entry<Phrase, Set<String>>> entries =
                new ArrayList<>(worded(subjects, folds && !onePair).entrySet());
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

    /** Returns each notice's words with its subjects. Folding lets the first of many notices of one kind stand for all. */
    private static Map<Phrase, Set<String>> worded(Map<Notice, Set<String>> subjects, boolean folding) {
        Function<Notice, Object> kind = notice ->
                !folding || notice.is(NoticeKind.TEXT) ? notice : List.of(notice.id(), notice.argument(Notice.SIDE));
        Map<Object, List<Notice>> alike = subjects.keySet().stream()
                .collect(Collectors.groupingBy(kind, LinkedHashMap::new, Collectors.toList()));
        Map<Phrase, Set<String>> worded = new LinkedHashMap<>();
        for (List<Notice> group : alike.values()) {
            Phrase first = Phrase.of(
                    "{} --verbose lists {} more of this kind.", NoticeWording.phrase(group.get(0)), group.size() - 1);
            for (Notice notice : group) {
                worded.computeIfAbsent(
                                group.size() > SHOWN_ALIKE ? first : NoticeWording.phrase(notice),
                                key -> new LinkedHashSet<>())
                        .addAll(Objects.requireNonNull(subjects.get(notice)));
            }
        }
        return worded;
    }

    private List<Notice> limitations(Comparison comparison, boolean laterCodeRan) {
        List<Notice> notices = new ArrayList<>();
        comparison.receipt().ifPresent(receipt -> notices.addAll(receipt.leftOut()));
        if (comparison.baselineSkipped()) {
            notices.add(NoticeKind.OLD_VERSION_NOT_RUN.of());
        }
        notices.addAll(comparison.limitations());
        // This one says that only install scripts are covered, which is not true of a report with other phases.
        notices.removeIf(notice -> laterCodeRan && notice.is(NoticeKind.LIFECYCLE_SCOPE));
        notices.removeIf(notice -> folds && STANDING.stream().anyMatch(notice::is));
        return notices;
    }
}
