package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.lockfile.LockNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Keeps, of a comparison of two trees, what belongs in their subject's outcome. A tree holds the scripts of its
 * dependencies too. What those do by themselves is either in their own outcome or not new. What they do only in this
 * tree, as when a script loads a plug-in that it finds there, would be seen nowhere else, and so it is kept.
 */
record OwnFindings(ProfileComparer comparer, PackageTrees trees, Scheduler scheduler) {
    Comparison narrow(Comparison comparison, LockNode subject, Set<LockNode> tree) {
        Set<String> own = scheduler.facts(subject).owners();
        Map<String, List<LockNode>> others = new HashMap<>();
        for (LockNode node : tree) {
            for (String owner : scheduler.facts(node).owners()) {
                if (!own.contains(owner)) {
                    others.computeIfAbsent(owner, name -> new ArrayList<>()).add(node);
                }
            }
        }
        Map<LockNode, Predicate<Finding>> peculiar = new HashMap<>();
        List<Finding> added = new ArrayList<>();
        for (Finding finding : comparison.added()) {
            List<LockNode> nodes = others.getOrDefault(finding.behavior().owner(), List.of());
            Predicate<LockNode> onlyHere =
                    node -> peculiar.computeIfAbsent(node, key -> notDoneAlone(key, comparison.candidate()))
                            .test(finding);
            if (nodes.isEmpty() || (!isDeclared(finding) && nodes.stream().allMatch(onlyHere))) {
                added.add(finding);
            }
        }
        return comparison.toBuilder()
                .added(added)
                .unchanged(only(
                        comparison.unchanged(),
                        finding -> own.contains(finding.behavior().owner())))
                .removed(only(comparison.removed(), behavior -> own.contains(behavior.owner())))
                .addedSequences(only(comparison.addedSequences(), sequence -> !others.containsKey(sequence.owner())))
                .removedSequences(only(comparison.removedSequences(), sequence -> own.contains(sequence.owner())))
                .build();
    }

    static boolean isDeclared(Finding finding) {
        return finding.behavior().type().id().startsWith("package.");
    }

    /** Where the dependency cannot be observed by itself, nothing is put down to it. */
    private Predicate<Finding> notDoneAlone(LockNode dependency, Profile inTree) {
        Phase phase = inTree.capture().phase();
        Optional<Observed> alone = PhaseDefinition.observesScripts(phase)
                ? Futures.unlessItFails(
                        () -> scheduler.observe(trees.of(dependency).locked(), phase, null))
                : Optional.empty();
        return alone.flatMap(run -> Futures.unlessItFails(() -> beyond(run.profile(), inTree)))
                .<Predicate<Finding>>map(beyond -> finding -> beyond.contains(key(finding)))
                .orElse(finding -> true);
    }

    private Set<List<Object>> beyond(Profile alone, Profile inTree) {
        // Under another subject's name the rules would take the dependency for an earlier name of this subject.
        Capture renamed = alone.capture().toBuilder().subject(inTree.subject()).build();
        return comparer.compareProfiles(alone.toBuilder().capture(renamed).build(), inTree).added().stream()
                .map(OwnFindings::key)
                .collect(Collectors.toSet());
    }

    private static List<Object> key(Finding finding) {
        return List.of(finding.behavior().id(), finding.ruleId());
    }

    private static <T> List<T> only(List<T> items, Predicate<T> wanted) {
        return items.stream().filter(wanted).toList();
    }
}
