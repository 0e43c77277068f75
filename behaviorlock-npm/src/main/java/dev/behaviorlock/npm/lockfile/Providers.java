package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the package that stands for a peer, for the formats that do not record it. */
final class Providers {
    private final Map<Node, List<Node>> dependents = new HashMap<>();
    private final Map<String, List<Node>> byName = new HashMap<>();

    Providers(Collection<Node> nodes) {
        for (Node node : nodes) {
            byName.computeIfAbsent(node.entry().name(), name -> new ArrayList<>())
                    .add(node);
            for (Node dependency : node.dependencies().values()) {
                dependents.computeIfAbsent(dependency, key -> new ArrayList<>()).add(node);
            }
        }
    }

    /**
     * Returns what the nearest dependent has under that name. Failing that it is a version that no package depends
     * on, and which the project must therefore have asked for, or else the highest.
     */
    @Nullable
    Node of(Node node, String peer) {
        Set<Node> seen = new HashSet<>(Set.of(node));
        Deque<Node> queue = new ArrayDeque<>(seen);
        while (!queue.isEmpty()) {
            for (Node dependent : dependents.getOrDefault(queue.remove(), List.of())) {
                Node provided = dependent.entry().name().equals(peer)
                        ? dependent
                        : dependent.dependencies().get(peer);
                if (provided != null) {
                    return provided;
                }
                if (seen.add(dependent)) {
                    queue.add(dependent);
                }
            }
        }
        List<Node> named = byName.getOrDefault(peer, List.of());
        List<Node> direct = named.stream()
                .filter(candidate -> !dependents.containsKey(candidate))
                .toList();
        return highest(direct.isEmpty() ? named : direct);
    }

    static @Nullable Node highest(List<Node> nodes) {
        return nodes.stream()
                .max(Comparator.comparing(node -> node.entry().version(), Versions::compare))
                .orElse(null);
    }
}
