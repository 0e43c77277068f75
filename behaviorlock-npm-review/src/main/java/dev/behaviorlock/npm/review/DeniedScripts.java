package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.observe.FindingEdits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The packages whose install scripts each side denies, where its package manager obeys that. */
record DeniedScripts(Predicate<LockEntry> inBase, Predicate<LockEntry> inHead) {
    /** What a denied script did was never counted, so its package is reviewed as a new one when the denial ends. */
    void addApproved(Lockfile head, List<Change> changes) {
        for (LockNode node : head.nodes()) {
            Optional<Change> known = changes.stream()
                    .filter(change -> change.after().equals(node))
                    .findFirst();
            boolean approved =
                    inBase.test(known.map(Change::before).orElse(node).entry()) && !inHead.test(node.entry());
            if (approved
                    && known.filter(change -> change.kind() == Change.Kind.BYTES)
                            .isEmpty()) {
                known.ifPresent(changes::remove);
                changes.add(new Change(Change.Kind.VERSION, null, node));
            }
        }
    }

    /** Waives what only a denied script did. What the package does when it is loaded or called still counts. */
    PackageOutcome waive(PackageOutcome outcome) {
        LockEntry entry = outcome.change().after().entry();
        List<Comparison> comparisons = new ArrayList<>(outcome.comparisons());
        if (inHead.test(entry)) {
            comparisons.replaceAll(
                    all -> FindingEdits.change(all, finding -> waive(finding, entry.name(), all.candidate())));
        }
        return new PackageOutcome(outcome.change(), outcome.row(), comparisons, outcome.observations());
    }

    private static Finding waive(Finding finding, String name, Profile run) {
        Behavior behavior = finding.behavior();
        boolean ofScript = behavior.type().equals(BehaviorType.PACKAGE_SCRIPT)
                || (!behavior.occurrences().isEmpty()
                        && behavior.occurrences().stream().allMatch(each -> isOfScript(each.pid(), run)));
        String reason = "the project denies this install script, and its pinned package manager obeys that";
        return ofScript && behavior.owner().equals(name) && !behavior.traits().contains("overflow")
                ? finding.toBuilder()
                        .waiver(new Waiver(name, finding.ruleId(), "**", reason, Optional.empty()))
                        .build()
                : finding;
    }

    private static boolean isOfScript(long pid, Profile run) {
        return run.processes().stream()
                .anyMatch(process -> process.pid() == pid
                        && ExerciseStep.parse(process.script()).task().matches("(pre|post)?install"));
    }
}
