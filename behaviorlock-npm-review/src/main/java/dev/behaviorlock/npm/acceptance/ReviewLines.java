package dev.behaviorlock.npm.acceptance;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.report.Acceptance;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.npm.observe.FindingEdits;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The lines of the lock that stand for the findings of a review. A lock knows no old version, so what a review calls a
 * changed script is a new one to {@code lock} and {@code check}. Their wording is used where it says as much, so that one
 * line serves all three.
 */
public final class ReviewLines {
    private final Report report;
    private final ProfileComparer comparer;
    private final IdentityHashMap<Comparison, Map<Digest, List<Finding>>> standalone = new IdentityHashMap<>();

    public ReviewLines(Report report, ProfileComparer comparer) {
        this.report = report;
        this.comparer = comparer;
    }

    /** Returns the same behavior under the other rules that it meets without an old version. */
    private List<Finding> reworded(Comparison comparison, Finding finding) {
        List<Finding> alone = standalone
                .computeIfAbsent(
                        comparison,
                        key -> comparer.compareProfiles(null, key.candidate()).added().stream()
                                .collect(Collectors.groupingBy(
                                        other -> other.behavior().id())))
                .getOrDefault(finding.behavior().id(), List.of());
        return alone.stream().anyMatch(other -> other.ruleId().equals(finding.ruleId()))
                ? List.of()
                : alone.stream().filter(LockContent::counts).toList();
    }

    private static boolean saysAsMuch(List<Finding> reworded, Finding finding) {
        return !reworded.isEmpty()
                && reworded.stream()
                        .allMatch(other -> other.reviewLevel().reaches(finding.reviewLevel())
                                && !FindingLines.of(other).isEmpty());
    }

    private boolean covers(LockContent lock, Comparison comparison, Finding finding) {
        if (lock.covers(finding)) {
            return true;
        }
        List<Finding> reworded = reworded(comparison, finding);
        return saysAsMuch(reworded, finding) && reworded.stream().allMatch(lock::covers);
    }

    /** Returns the owners that have a finding for a lock to accept. */
    public SortedSet<String> owners() {
        return report.added().stream()
                .filter(LockContent::canAccept)
                .map(finding -> finding.behavior().owner())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Returns the lines that accept the findings of some owners, where a lock does not. */
    public LockContent missingFrom(LockContent lock, Predicate<String> owners) {
        List<Finding> missing = new ArrayList<>();
        for (Comparison comparison : report.comparisons()) {
            for (Finding finding : comparison.added()) {
                if (LockContent.canAccept(finding)
                        && owners.test(finding.behavior().owner())
                        && !covers(lock, comparison, finding)) {
                    List<Finding> reworded = reworded(comparison, finding);
                    missing.addAll(reworded);
                    if (!saysAsMuch(reworded, finding)) {
                        missing.add(finding);
                    }
                }
            }
        }
        return lock.accepting(missing);
    }

    /**
     * Marks the findings that a lock accepts.
     *
     * @param deciding the lock that counts
     * @param base tells what was accepted before this change
     */
    public Report marked(LockContent deciding, LockContent base) {
        List<Comparison> comparisons = new ArrayList<>(report.comparisons());
        comparisons.replaceAll(all -> FindingEdits.change(all, finding -> {
            if (!LockContent.canAccept(finding) || !covers(deciding, all, finding)) {
                return finding;
            }
            Acceptance by = covers(base, all, finding) ? Acceptance.BASE : Acceptance.THIS_CHANGE;
            return finding.toBuilder().acceptance(by).build();
        }));
        return report.toBuilder().comparisons(comparisons).build();
    }

    /** Returns the lines that the head adds and no finding needs. They would accept something in advance. */
    public List<String> unneeded(LockContent head, LockContent base) {
        LockContent needed = missingFrom(base.emptied(), owner -> true);
        return head.without(base).without(needed).withoutLinesOf(report).lines();
    }
}
