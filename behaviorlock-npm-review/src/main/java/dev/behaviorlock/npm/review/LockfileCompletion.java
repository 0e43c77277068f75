package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.npm.lockfile.BundleClaim;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.tree.LockedPackage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Two lockfiles, corrected from tarballs before they are compared: with the peers that a format leaves out, and with
 * the packages that an entry calls bundled although its tarball lacks them.
 */
record LockfileCompletion(Lockfile base, Lockfile head, List<Notice> notes) {
    static LockfileCompletion of(Lockfile base, Lockfile head, Scheduler scheduler) {
        if (scheduler.generation() == ReviewGeneration.LOCKFILE_ONLY) {
            return new LockfileCompletion(base, head, List.of(NoticeKind.KEPT_WITHOUT_TARBALLS.of()));
        }
        Set<BundleClaim> refuted = new HashSet<>();
        Lockfile after = head;
        // A package that turns out to be downloaded can hold a bundle of its own.
        while (refuted.addAll(refutedClaims(base, after, scheduler))) {
            after = head.without(Set.copyOf(refuted));
        }
        Lockfile before = base.without(refuted);
        List<Notice> notes = new ArrayList<>();
        Map<LockedPackage, List<String>> peers = peers(before, after, scheduler, notes);
        Function<LockNode, Collection<String>> ofNode = node -> peers.getOrDefault(release(node), List.of());
        return new LockfileCompletion(
                before.withEveryPairing(before.format().recordsPeers() ? node -> List.of() : ofNode),
                after.withEveryPairing(ofNode),
                notes);
    }

    /** A claim that cannot be checked counts as refuted, so that its package is reviewed. */
    private static Set<BundleClaim> refutedClaims(Lockfile base, Lockfile head, Scheduler scheduler) {
        List<BundleClaim> claims = head.bundleClaims().stream()
                .filter(claim -> !base.bundleClaims().contains(claim))
                .toList();
        Map<LockedPackage, LockNode> holders = new HashMap<>();
        head.nodes().forEach(node -> holders.put(node.entry().locked(), node));
        Function<BundleClaim, Optional<LockNode>> holder = claim -> Optional.ofNullable(holders.get(claim.holder()));
        claims.forEach(claim -> holder.apply(claim).ifPresent(scheduler::prefetch));
        return claims.stream()
                .filter(claim -> !holder.apply(claim)
                        .flatMap(scheduler::factsIfReadable)
                        .map(facts -> facts.holds(claim.path()))
                        .orElse(false))
                .collect(Collectors.toSet());
    }

    /** Any package may have a changed one as its peer, and only its tarball says so. */
    private static Map<LockedPackage, List<String>> peers(
            Lockfile base, Lockfile head, Scheduler scheduler, List<Notice> notes) {
        Map<LockedPackage, List<String>> peers = new HashMap<>();
        if (head.format().recordsPeers() || graph(base).equals(graph(head))) {
            return peers;
        }
        Set<String> known = base.nodes().stream().map(LockNode::toString).collect(Collectors.toSet());

        head.published().forEach(scheduler::prefetch);
        SortedSet<String> unread = new TreeSet<>();
        for (LockNode node : head.published()) {
            Optional<TarballFacts> facts = scheduler.factsIfReadable(node);
            facts.ifPresent(found -> peers.put(
                    release(node),
                    found.peers().stream()
                            .filter(peer -> !found.bundled().contains(peer))
                            .toList()));
            if (facts.isEmpty() && known.contains(node.toString())) {
                unread.add(node.toString());
            }
        }
        if (!unread.isEmpty()) {
            notes.add(NoticeKind.PEERS_UNKNOWN.of(unread.size(), unread.first()));
        }
        return peers;
    }

    private static LockedPackage release(LockNode node) {
        return new LockedPackage(node.entry().name(), node.entry().version(), null, null);
    }

    private static Set<List<Object>> graph(Lockfile lockfile) {
        return lockfile.dependents()
                .map(node -> List.of(node.entry(), node.dependencies().toString()))
                .collect(Collectors.toSet());
    }
}
