package dev.behaviorlock.npm.lockfile;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Tells which nodes cannot be told apart by following dependencies, however far and through whatever cycles. */
public final class Shapes {
    private Shapes() {}

    /**
     * Numbers nodes so that two get the same number exactly when their labels are equal, and they have the same
     * dependency names, each with the same number. Every dependency of a node must be among the nodes.
     */
    public static Map<Node, Integer> of(Collection<Node> nodes, Function<Node, Object> label) {
        Map<Node, Integer> shapes = number(
                nodes, node -> List.of(label.apply(node), node.dependencies().keySet()));
        while (true) {
            Map<Node, Integer> before = shapes;
            shapes = number(nodes, node -> {
                List<Integer> signature = new ArrayList<>();
                signature.add(before.get(node));
                node.dependencies().values().forEach(dependency -> signature.add(before.get(dependency)));
                return signature;
            });
            if (shapes.equals(before)) {
                return shapes;
            }
        }
    }

    private static Map<Node, Integer> number(Collection<Node> nodes, Function<Node, Object> signature) {
        Map<Object, Integer> numbers = new HashMap<>();
        Map<Node, Integer> shapes = new HashMap<>();
        for (Node node : nodes) {
            shapes.put(node, numbers.computeIfAbsent(signature.apply(node), unseen -> numbers.size()));
        }
        return shapes;
    }
}
