package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Turns the outcomes of packages into the comparisons and the rows of a report.
 *
 * @param locate gives the place in the project's files where a change was made
 */
record OutcomeReport(List<PackageOutcome> outcomes, Function<Change, Optional<SourceLocation>> locate) {
    /** When copies of one version fare differently, the later of these stands for it. */
    private static final List<ChangeStatus> PRECEDENCE =
            List.of(ChangeStatus.SKIPPED, ChangeStatus.NO_SCRIPT, ChangeStatus.OBSERVED, ChangeStatus.FAILED);

    /**
     * Gives each finding its owner's line, and drops its repeats in other copies, trees and phases.
     *
     * @param earlier comparisons that stay as they are, ahead of the packages'
     */
    List<Comparison> comparisons(List<Comparison> earlier) {
        Set<List<Object>> added = new HashSet<>();
        Set<List<Object>> unchanged = new HashSet<>();
        List<Comparison> comparisons = new ArrayList<>(earlier);
        earlier.forEach(comparison -> comparison.added().forEach(finding -> added.add(identity(finding))));
        for (PackageOutcome outcome : outcomes) {
            Optional<SourceLocation> location = locate.apply(outcome.change());
            for (Comparison comparison : outcome.comparisons()) {
                Comparison located = comparison.toBuilder()
                        .added(distinct(comparison.added(), added, location))
                        .unchanged(distinct(comparison.unchanged(), unchanged, location))
                        .build();
                if (!located.added().isEmpty()
                        || located.receipt().isPresent()
                        || comparison.candidate().capture().provenance() != Provenance.STATIC) {
                    comparisons.add(located);
                }
            }
        }
        return comparisons;
    }

    private static List<Finding> distinct(
            List<Finding> findings, Set<List<Object>> seen, Optional<SourceLocation> location) {
        return findings.stream()
                .filter(finding -> seen.add(identity(finding)))
                .map(finding -> finding.toBuilder().location(location).build())
                .toList();
    }

    /** At the highest levels, the unfolded targets and the programs are part of what was found. */
    private static List<Object> identity(Finding finding) {
        Behavior behavior = finding.behavior();
        if (OwnFindings.isDeclared(finding)) {
            return List.of(behavior.id(), finding.ruleId());
        }
        Set<List<String>> occurrences = behavior.occurrences().stream()
                .filter(occurrence -> finding.reviewLevel().reaches(ReviewLevel.HIGH))
                .map(occurrence -> List.of(occurrence.target(), occurrence.program()))
                .collect(Collectors.toSet());
        return List.of(
                behavior.id(), finding.ruleId(), finding.phase(), finding.waiver(), behavior.decoys(), occurrences);
    }

    /** Returns a row for each version that changed or was removed. */
    List<PackageChange> packages(DependencyPaths paths, List<LockNode> removed) {
        Map<List<String>, PackageChange> rows = new LinkedHashMap<>();
        for (PackageOutcome outcome : outcomes) {
            LockEntry entry = outcome.change().after().entry();
            String source = entry.origin() == LockEntry.Origin.EXTERNAL ? entry.address() : "";
            PackageChange row = outcome.row().toBuilder()
                    .location(locate.apply(outcome.change()))
                    .build();
            rows.merge(List.of(entry.id(), source), paths.explain(row), OutcomeReport::merge);
        }
        List<PackageChange> packages = new ArrayList<>(rows.values());
        for (LockNode node : removed) {
            packages.add(PackageChange.builder()
                    .name(node.entry().name())
                    .from(Change.version(node))
                    .status(ChangeStatus.SKIPPED)
                    .skipReason(SkipReason.REMOVED)
                    .details(List.of(NoticeKind.NO_LONGER_INSTALLED.of()))
                    .build());
        }
        packages.sort(Comparator.comparing(PackageChange::name));
        return packages;
    }

    private static PackageChange merge(PackageChange first, PackageChange second) {
        int order = PRECEDENCE.indexOf(second.status()) - PRECEDENCE.indexOf(first.status());
        return order > 0 || (order == 0 && first.cached() && !second.cached()) ? second : first;
    }
}
