package dev.behaviorlock.quarantine.builtin;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Finds the groups of modules that import each other, by Kosaraju's two passes and without recursion. */
final class Cycles {
    /** Returns each strongly connected component that holds a cycle, sorted. */
    static List<List<String>> of(SortedMap<String, Set<String>> edges) {
        Map<String, Set<String>> reversed = new HashMap<>();
        edges.forEach((from, targets) -> targets.forEach(
                to -> reversed.computeIfAbsent(to, key -> new TreeSet<>()).add(from)));
        List<String> finished = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        edges.keySet().forEach(node -> finished.addAll(postOrder(node, edges, seen)));
        Collections.reverse(finished);
        Set<String> assigned = new HashSet<>();
        List<List<String>> cycles = new ArrayList<>();
        for (String node : finished) {
            List<String> component = postOrder(node, reversed, assigned);
            if (component.size() > 1
                    || (component.size() == 1
                            && edges.getOrDefault(node, Set.of()).contains(node))) {
                cycles.add(component.stream().sorted().toList());
            }
        }
        cycles.sort(Comparator.comparing(cycle -> cycle.get(0)));
        return cycles;
    }

    private static List<String> postOrder(String start, Map<String, Set<String>> edges, Set<String> seen) {
        record Visit(String node, Iterator<String> next) {}
        List<String> order = new ArrayList<>();
        Deque<Visit> path = new ArrayDeque<>();
        Consumer<String> enter = node -> {
            if (seen.add(node)) {
                path.push(new Visit(node, edges.getOrDefault(node, Set.of()).iterator()));
            }
        };
        enter.accept(start);
        while (!path.isEmpty()) {
            if (path.element().next().hasNext()) {
                enter.accept(path.element().next().next());
            } else {
                order.add(path.pop().node());
            }
        }
        return order;
    }
}
