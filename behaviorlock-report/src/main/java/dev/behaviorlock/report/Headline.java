package dev.behaviorlock.report;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.phase.Traces;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Coverage;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.report.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The one sentence that a hurried reader takes away. It must never promise more than was observed, and it holds
 * no text of a package.
 *
 * @param tone how loudly to show it; {@code NONE} is the only tone that reassures
 */
record Headline(String text, ReviewLevel tone) {

    static Headline of(Report report, ReviewLevel threshold) {
        ReviewLevel highest = report.highestReviewLevel();
        // What was never compared is not known to be new, so it is counted only where it fails the run.
        String counts = counts(ReportedFinding.acts(report).stream()
                .filter(entry -> !entry.isUncompared() || threshold == ReviewLevel.LOW)
                .toList());
        ReceiptSummaries receipts = new ReceiptSummaries(report);
        Verdict verdict = report.verdict(threshold);
        if (verdict == Verdict.INCOMPLETE) {
            return new Headline(
                    "incomplete, so a missing finding means nothing"
                            + (counts.isEmpty() ? "" : "; seen so far: " + counts)
                            + (receipts.countsFunctions()
                                    ? "; " + receipts.total().raw()
                                    : ""),
                    highest == ReviewLevel.CRITICAL ? highest : ReviewLevel.HIGH);
        }
        if (report.comparisons().isEmpty() && report.packages().isEmpty()) {
            return otherLockfiles(report)
                    .map(others -> new Headline("no package changed in what was reviewed; " + others, ReviewLevel.LOW))
                    .orElse(new Headline("no package changed", ReviewLevel.NONE));
        }
        List<String> clauses = new ArrayList<>();
        Optional<String> unobserved = unobserved(report);
        List<String> caveats = caveats(report, receipts);
        Optional<String> shallow =
                receipts.countsFunctions() || unobserved.isPresent() ? Optional.empty() : shallow(report);
        ReviewLevel tone = highest;
        if (verdict == Verdict.NEEDS_REVIEW) {
            clauses.add("needs review: " + counts);
        } else if (verdict == Verdict.WORTH_A_LOOK) {
            clauses.add("worth a look: " + counts + "; nothing high or critical");
        } else if (verdict == Verdict.NOT_OBSERVED) {
            tone = highest == ReviewLevel.MEDIUM ? highest : ReviewLevel.LOW;
            clauses.add(unobserved.orElseThrow() + (counts.isEmpty() ? "" : " (" + counts + ")"));
            unobserved = Optional.empty();
        } else {
            boolean whole = caveats.isEmpty() && receipts.isWhole();
            boolean acceptedNow = verdict == Verdict.ACCEPTED;
            tone = acceptedNow ? ReviewLevel.MEDIUM : whole && shallow.isEmpty() ? ReviewLevel.NONE : ReviewLevel.LOW;
            clauses.add((acceptedNow
                            ? "this change accepts findings; nothing else needs attention"
                            : "nothing needs attention")
                    + (whole ? "" : " in what was observed")
                    + (counts.isEmpty() ? "" : " (" + counts + ")"));
        }
        if (unobserved.isPresent()) {
            clauses.add(unobserved.get());
        } else if (report.isObserved() && !receipts.countsFunctions() && ranNoScript(report)) {
            boolean ranBefore = report.comparisons().stream()
                    .flatMap(comparison -> comparison.baseline().stream())
                    .anyMatch(
                            old -> PhaseDefinition.observesScripts(old.capture().phase()) && Traces.ranSomething(old));
            clauses.add("no install script ran" + (ranBefore ? " in the new version" : ""));
        }
        clauses.addAll(caveats);
        if (receipts.countsFunctions()) {
            clauses.add(receipts.total().raw());
        }
        shallow.ifPresent(clauses::add);
        return new Headline(String.join("; ", clauses), tone);
    }

    /** Counts findings by level, such as {@code 2 high, 14 low, 1 waived}. */
    static String counts(List<ReportedFinding> entries) {
        List<ReportedFinding> open = FindingStanding.OPEN.among(entries);
        List<String> parts = new ArrayList<>();
        ReportOutline.LEVELS.forEach(
                level -> parts.add(ReportedFinding.at(level, open).size() + " " + level.id()));
        FindingStanding.excused()
                .forEach(excuse -> parts.add(excuse.among(entries).size() + " " + excuse.words()));
        parts.removeIf(part -> part.startsWith("0 "));
        return String.join(", ", parts);
    }

    /** Says how many packages had any code run, when nothing was aimed at the code that changed. */
    private static Optional<String> shallow(Report report) {
        List<Comparison> runs = ReportOverview.runs(report);
        boolean ofPackages = runs.stream()
                .allMatch(run -> PhaseDefinition.SCRIPTS_AND_IMPORT.contains(run.phase())
                        && run.candidate().capture().provenance() == Provenance.ISOLATED);
        Set<String> ran = runs.stream()
                .map(Comparison::candidate)
                .filter(Traces::ranSomething)
                .map(profile -> profile.subject().toString())
                .collect(Collectors.toSet());
        List<String> all = report.packages().isEmpty()
                ? ReportOverview.candidates(report)
                : present(report).stream().map(PackageSummaries::release).toList();
        if (!ofPackages || all.isEmpty()) {
            return Optional.empty();
        }
        boolean alone = report.packages().isEmpty()
                && runs.stream().allMatch(run -> run.baseline().isEmpty());
        String noun = alone || PackageSummaries.isWholeProject(report) ? "package" : "changed package";
        long count = all.stream().filter(ran::contains).count();
        return Optional.of(count + " of " + Phrase.count(all.size(), noun).raw() + " had code run; --deep runs the rest"
                + (count == all.size() ? " of the code" : ""));
    }

    /** Returns why the report rests on no observation at all, if that is so. */
    private static Optional<String> unobserved(Report report) {
        if (report.isObserved()) {
            return Optional.empty();
        }
        List<Comparison> runs = ReportOverview.runs(report);
        if (!runs.isEmpty()) {
            return unsupported(runs.get(0));
        }
        boolean staticMode = report.packages().isEmpty()
                || report.packages().stream()
                        .anyMatch(change -> PackageSummaries.isSkipped(change, SkipReason.STATIC_MODE));
        return Optional.of(
                staticMode
                        ? "not observed: static mode read the manifests and ran nothing"
                        : "no package was observed");
    }

    /** A package that was removed leaves nothing to observe. */
    private static List<PackageChange> present(Report report) {
        return report.packages().stream()
                .filter(change -> !PackageSummaries.isSkipped(change, SkipReason.REMOVED))
                .toList();
    }

    private static boolean loadedNothing(Comparison comparison) {
        return unsupported(comparison).isPresent();
    }

    /** Returns what it means that a phase ran nothing, unless it ran something or is allowed not to. */
    private static Optional<String> unsupported(Comparison comparison) {
        return PhaseDefinition.find(comparison.phase())
                .filter(phase -> !Traces.ranSomething(comparison.candidate()))
                .map(PhaseDefinition::unsupported)
                .map(NoticeWording::text);
    }

    private static boolean ranNoScript(Report report) {
        if (ReportOverview.runs(report).isEmpty()) {
            return report.packages().stream().noneMatch(change -> change.status() == ChangeStatus.OBSERVED);
        }
        List<Profile> installs = ReportOverview.runs(report).stream()
                .filter(comparison -> PhaseDefinition.observesScripts(comparison.phase()))
                .map(Comparison::candidate)
                .toList();
        return !installs.isEmpty() && installs.stream().noneMatch(Traces::ranSomething);
    }

    private static Optional<String> otherLockfiles(Report report) {
        int count = report.unreviewedLockfiles().size();
        String others = count == 1 ? " other lockfile changed and was" : " other lockfiles changed and were";
        return count == 0 ? Optional.empty() : Optional.of(count + others + " not reviewed");
    }

    private static List<String> caveats(Report report, ReceiptSummaries receipts) {
        List<Capture> captures = report.comparisons().stream()
                .map(each -> each.candidate().capture())
                .toList();
        List<String> caveats = new ArrayList<>();
        otherLockfiles(report).ifPresent(caveats::add);
        long failed = captures.stream()
                .flatMap(ReportOverview::shownSteps)
                .filter(ReportOverview::failed)
                .count();
        if (failed > 0) {
            boolean scripts = captures.stream().allMatch(capture -> PhaseDefinition.observesScripts(capture.phase()));
            caveats.add(Phrase.count(failed, scripts ? "script" : "step").raw() + " failed");
        }
        int skipped = PackageSummaries.skipped(report).size();
        if (skipped > 0) {
            caveats.add(Phrase.count(skipped, "package").raw() + " skipped");
        }
        if (report.isObserved()) {
            ReportOverview.phases(report)
                    .forEach(phase -> notLoaded(report, phase).ifPresent(caveats::add));
            if (report.comparisons().stream()
                    .anyMatch(comparison -> !loadedNothing(comparison) && hasGaps(comparison))) {
                caveats.add("coverage has gaps");
            }
        }
        long uncounted = present(report).stream()
                .filter(change -> change.status() != ChangeStatus.SKIPPED
                        && !change.from().equals(change.to()))
                .filter(change -> receipts.counted(change).isEmpty())
                .count();
        if (receipts.countsFunctions() && uncounted > 0) {
            caveats.add("the functions of " + Phrase.count(uncounted, "package").raw() + " were not counted");
        }
        if (captures.stream().anyMatch(capture -> capture.provenance() == Provenance.EXTERNAL_UNVERIFIED)) {
            caveats.add("the traces were supplied and are unverified");
        }
        return caveats;
    }

    /** A phase's own words for having run nothing are true only when it ran nothing of any package. */
    private static Optional<String> notLoaded(Report report, Phase phase) {
        List<Comparison> all = ReportOverview.runs(report).stream()
                .filter(run -> run.phase().equals(phase))
                .toList();
        List<Comparison> empty = all.stream().filter(Headline::loadedNothing).toList();
        if (empty.isEmpty()) {
            return Optional.empty();
        }
        return empty.size() == all.size()
                ? unsupported(empty.get(0)).map(why -> phase + " " + why)
                : Optional.of(Phrase.count(empty.size(), "package").raw() + " had no entry point");
    }

    private static boolean hasGaps(Comparison comparison) {
        Capture capture = comparison.candidate().capture();
        Coverage coverage = comparison.candidate().coverage();
        return !capture.gaps().isEmpty()
                || !coverage.gaps().isEmpty()
                || !coverage.unknownCalls().isEmpty()
                || coverage.unreadableLines() > 0;
    }
}
