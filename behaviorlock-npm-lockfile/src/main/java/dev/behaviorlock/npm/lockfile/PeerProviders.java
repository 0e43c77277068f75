package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the package that stands for a peer, for the formats that do not record it. */
final class PeerProviders {
    private final Map<LockNode, List<LockNode>> dependents = new HashMap<>();
    private final Map<String, List<LockNode>> byName;

    PeerProviders(Collection<LockNode> nodes, List<LockNode> projects) {
        this.byName = nodes.stream()
                .collect(Collectors.groupingBy(node -> node.entry().name()));
        for (LockNode node : Stream.concat(nodes.stream(), projects.stream()).toList()) {
            for (LockNode dependency : node.dependencies().values()) {
                dependents.computeIfAbsent(dependency, key -> new ArrayList<>()).add(node);
            }
        }
    }

    /**
     * Returns what the nearest dependent on each path has under that name, the nearest first. Failing that it is any
     * version, and most likely one that no package depends on, since the project must have asked for it.
     */
    List<LockNode> of(LockNode node, String peer) {

        Set<LockNode> found = new LinkedHashSet<>();
        Set<LockNode> seen = new HashSet<>(Set.of(node));
        Deque<LockNode> queue = new ArrayDeque<>(seen);
        while (!queue.isEmpty()) {
            for (LockNode dependent : dependents.getOrDefault(queue.remove(), List.of())) {
                LockNode provided = dependent.entry().name().equals(peer)
                        ? dependent
                        : dependent.dependencies().get(peer);
                if (provided != null) {
                    found.add(provided);
                } else if (seen.add(dependent)) {
                    queue.add(dependent);
                }
            }
        }
        return found.isEmpty()
                ? highestFirst(named(peer)).stream()
                        .sorted(Comparator.comparing(dependents::containsKey))
                        .toList()
                : List.copyOf(found);
    }

    /** Links peers. All are looked up first, since one package's peer is not its dependency for the next. */
    void link(Collection<LockNode> nodes, Function<LockNode, Collection<String>> peers) {
        List<Runnable> links = new ArrayList<>();
        for (LockNode node : nodes) {
            for (String peer : peers.apply(node)) {
                if (!node.dependencies().containsKey(peer) && PackageNames.isName(peer)) {
                    List<LockNode> candidates = of(node, peer);
                    links.add(() -> node.link(peer, candidates));
                }
            }
        }
        links.forEach(Runnable::run);
    }

    List<LockNode> named(String name) {
        return byName.getOrDefault(name, List.of());
    }

    static List<LockNode> highestFirst(List<LockNode> nodes) {
        return nodes.stream()
                .distinct()
                .sorted(Comparator.comparing((LockNode node) -> node.entry().version(), Versions::compare)
                        .reversed())
                .toList();
    }
}
