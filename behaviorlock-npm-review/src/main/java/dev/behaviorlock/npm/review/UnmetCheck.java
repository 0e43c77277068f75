package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.lockfile.UnmetDependency;
import dev.behaviorlock.npm.lockfile.UnmetDependency.Need;
import dev.behaviorlock.npm.manifest.Specifiers;
import dev.behaviorlock.npm.review.LockfileConcern.Effect;
import dev.behaviorlock.npm.tree.Ranges;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Judges the dependencies that the head's lockfile leaves to an install to choose, and the base's did not.
 *
 * @param missing what an install would add for each package, which makes the review incomplete
 */
record UnmetCheck(Scheduler scheduler, List<LockfileConcern> concerns, Map<LockNode, SortedSet<String>> missing) {
    static UnmetCheck of(Lockfile base, Lockfile head, Scheduler scheduler) {
        UnmetCheck check = new UnmetCheck(scheduler, new ArrayList<>(), new LinkedHashMap<>());
        Set<List<Object>> before = new HashSet<>();
        // The peers that the base did without are installed once the head drops that setting.
        boolean peersTurnedOn =
                base.settings().leavesOutPeers() && !head.settings().leavesOutPeers();
        base.dependents()
                .forEach(node -> node.unmet().stream()
                        .filter(unmet -> unmet.need() != Need.PEER || !peersTurnedOn)
                        .forEach(unmet -> before.add(List.of(node.entry().name(), unmet))));
        // `npm ci` refuses a lockfile that lacks a peer, so a project that already has one installs without peers.
        // Without a base, that cannot be told.
        boolean withoutPeers = head.hasNoBase()
                || head.settings().leavesOutPeers()
                || (!peersTurnedOn
                        && base.dependents()
                                .flatMap(node -> node.unmet().stream())
                                .anyMatch(unmet -> unmet.need() == Need.PEER));
        head.dependents()
                .forEach(node -> node.unmet().stream()
                        .filter(unmet -> !before.contains(List.of(node.entry().name(), unmet)))
                        .filter(unmet -> unmet.need() != Need.PEER || !withoutPeers)
                        .forEach(unmet -> check.judge(node, unmet)));
        return check;
    }

    private void judge(LockNode node, UnmetDependency unmet) {
        if (!unmet.locked().isEmpty()) {
            report(node, Effect.UNPIN, unmet, "the lockfile has " + unmet.locked());
        } else if (unmet.need() == Need.PEER) {
            report(node, Effect.UNPIN, unmet, "the lockfile lacks this peer, which an install adds");
        } else if (unmet.need() == Need.REQUIRED || !isLeftOutAnyway(node, unmet)) {
            missing.computeIfAbsent(node, key -> new TreeSet<>()).add(unmet.name());
        }
    }

    /** Lockfiles often lack an optional package that was never published, or one for another platform. */
    private boolean isLeftOutAnyway(LockNode node, UnmetDependency unmet) {
        if (scheduler.generation() == ReviewGeneration.LOCKFILE_ONLY) {
            return true;
        }
        if (!Specifiers.isRegistry(unmet.specifier())
                || unmet.specifier().contains(":")
                || Ranges.isTag(unmet.specifier())) {
            return false;
        }
        try {
            TarballFacts facts = scheduler.factsForLockfile(LockNode.ofUnmet(unmet));
            if (scheduler.host().isIn(facts.platforms())) {
                return false;
            }
            String state =
                    "the lockfile lacks this package for " + facts.platforms().describe();
            String script = facts.hasScript() ? ", which has an install script" : "";
            report(node, facts.hasScript() ? Effect.UNPIN : Effect.MAY_UNPIN, unmet, state + script);
            return true;
        } catch (CancelledException e) {
            throw e;
        } catch (BehaviorLockException e) {
            if (!Scheduler.reason(e).equals(FailureReason.NOT_FOUND)) {
                return false;
            }
            report(node, Effect.MAY_UNPIN, unmet, "the lockfile lacks it, and so far the registry does too");
            return true;
        }
    }

    private void report(LockNode node, Effect effect, UnmetDependency unmet, String state) {
        concerns.add(
                new LockfileConcern(node, effect, unmet.name(), "asked for as " + unmet.specifier() + "; " + state));
    }
}
