package dev.behaviorlock.report;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Coverage;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SkipReason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The one sentence that a hurried reader takes away. It must never promise more than was observed.
 *
 * @param tone how loudly to show it; {@code NONE} is the only tone that reassures
 */
record Headline(String text, ReviewLevel tone) {

    static Headline of(Report report, ReviewLevel threshold) {
        ReviewLevel highest = report.highestReviewLevel();
        String counts = counts(report);
        if (!report.isComplete()) {
            return new Headline(
                    "incomplete, so a missing finding means nothing"
                            + (counts.isEmpty() ? "" : "; seen so far: " + counts),
                    highest == ReviewLevel.CRITICAL ? highest : ReviewLevel.HIGH);
        }
        if (report.comparisons().isEmpty() && report.packages().isEmpty()) {
            return new Headline("no package changed", ReviewLevel.NONE);
        }
        List<String> clauses = new ArrayList<>();
        Optional<String> unobserved = unobserved(report);
        List<String> caveats = caveats(report);
        ReviewLevel tone = highest;
        if (highest.reaches(ReviewLevel.HIGH) || highest.reaches(threshold)) {
            clauses.add("needs review: " + counts);
        } else if (highest == ReviewLevel.MEDIUM) {
            clauses.add("worth a look: " + counts + "; nothing high or critical");
        } else if (unobserved.isPresent()) {
            tone = ReviewLevel.LOW;
            clauses.add(unobserved.get() + (counts.isEmpty() ? "" : " (" + counts + ")"));
            unobserved = Optional.empty();
        } else {
            tone = caveats.isEmpty() ? ReviewLevel.NONE : ReviewLevel.LOW;
            clauses.add("nothing needs attention" + (caveats.isEmpty() ? "" : " in what was observed")
                    + (counts.isEmpty() ? "" : " (" + counts + ")"));
        }
        if (unobserved.isPresent()) {
            clauses.add(unobserved.get());
        } else if (unobserved(report).isEmpty() && ranNoScript(report)) {
            boolean ranBefore = report.comparisons().stream()
                    .flatMap(comparison -> comparison.baseline().stream())
                    .anyMatch(old ->
                            PhaseDefinition.observesScripts(old.capture().phase()) && Overview.ranSomething(old));
            clauses.add("no install script ran" + (ranBefore ? " in the new version" : ""));
        }
        clauses.addAll(caveats);
        return new Headline(String.join("; ", clauses), tone);
    }

    /** Counts the additions by level, such as {@code 2 high, 14 low, 1 waived}. */
    static String counts(Report report) {
        Map<ReviewLevel, Integer> levels = new TreeMap<>(Comparator.reverseOrder());
        int waived = 0;
        for (Finding finding : report.added()) {
            if (finding.waiver().isPresent()) {
                waived++;
            } else {
                levels.merge(finding.reviewLevel(), 1, Integer::sum);
            }
        }
        List<String> parts = new ArrayList<>();
        levels.forEach((level, count) -> parts.add(count + " " + level.id()));
        if (waived > 0) {
            parts.add(waived + " waived");
        }
        return String.join(", ", parts);
    }

    /** Returns why the report rests on no observation at all, if that is so. */
    static Optional<String> unobserved(Report report) {
        List<Comparison> runs = Overview.runs(report);
        if (!runs.isEmpty()) {
            return runs.stream().allMatch(Headline::loadedNothing) ? unsupported(runs.get(0)) : Optional.empty();
        }
        // A review also compares the manifests of packages that have nothing to run, in any mode.
        boolean staticMode = report.packages().isEmpty()
                ? !report.comparisons().isEmpty()
                : report.packages().stream().anyMatch(change -> Accounts.isSkipped(change, SkipReason.STATIC_MODE));
        if (staticMode) {
            return Optional.of("not observed: static mode read the manifests and ran nothing");
        }
        List<PackageChange> present = present(report);
        return !present.isEmpty() && present.stream().allMatch(change -> change.status() == ChangeStatus.SKIPPED)
                ? Optional.of("no package was observed")
                : Optional.empty();
    }

    /** A package that was removed leaves nothing to observe. */
    private static List<PackageChange> present(Report report) {
        return report.packages().stream()
                .filter(change -> !Accounts.isSkipped(change, SkipReason.REMOVED))
                .toList();
    }

    private static boolean loadedNothing(Comparison comparison) {
        return unsupported(comparison).isPresent();
    }

    /** Returns what it means that a phase ran nothing, unless it ran something or is allowed not to. */
    private static Optional<String> unsupported(Comparison comparison) {
        return PhaseDefinition.find(comparison.phase())
                .filter(phase -> !Overview.ranSomething(comparison.candidate()))
                .map(PhaseDefinition::unsupported);
    }

    private static boolean ranNoScript(Report report) {
        if (Overview.runs(report).isEmpty()) {
            return report.packages().stream().noneMatch(change -> change.status() == ChangeStatus.OBSERVED);
        }
        List<Profile> installs = Overview.runs(report).stream()
                .filter(comparison -> PhaseDefinition.observesScripts(comparison.phase()))
                .map(Comparison::candidate)
                .toList();
        return !installs.isEmpty() && installs.stream().noneMatch(Overview::ranSomething);
    }

    private static List<String> caveats(Report report) {
        List<Capture> captures = candidates(report);
        List<String> caveats = new ArrayList<>();
        long failed = captures.stream()
                .flatMap(Overview::shownSteps)
                .filter(Overview::failed)
                .count();
        if (failed > 0) {
            boolean scripts = captures.stream().allMatch(capture -> PhaseDefinition.observesScripts(capture.phase()));
            caveats.add(Wording.count(failed, scripts ? "script" : "step") + " failed");
        }
        long skipped = present(report).stream()
                .filter(change -> change.status() == ChangeStatus.SKIPPED)
                .count();
        if (skipped > 0) {
            caveats.add(Wording.count(skipped, "package") + " skipped");
        }
        if (unobserved(report).isEmpty()) {
            report.comparisons().stream()
                    .flatMap(comparison -> unsupported(comparison).map(why -> comparison.phase() + " " + why).stream())
                    .distinct()
                    .forEach(caveats::add);
            if (report.comparisons().stream()
                    .anyMatch(comparison -> !loadedNothing(comparison) && hasGaps(comparison))) {
                caveats.add("coverage has gaps");
            }
        }
        if (captures.stream().anyMatch(capture -> capture.provenance() == Provenance.EXTERNAL_UNVERIFIED)) {
            caveats.add("the traces were supplied and are unverified");
        }
        return caveats;
    }

    private static boolean hasGaps(Comparison comparison) {
        Capture capture = comparison.candidate().capture();
        Coverage coverage = comparison.candidate().coverage();
        return !capture.gaps().isEmpty()
                || !coverage.gaps().isEmpty()
                || !coverage.unknownCalls().isEmpty()
                || coverage.unreadableLines() > 0;
    }

    private static List<Capture> candidates(Report report) {
        return report.comparisons().stream()
                .map(comparison -> comparison.candidate().capture())
                .toList();
    }
}
