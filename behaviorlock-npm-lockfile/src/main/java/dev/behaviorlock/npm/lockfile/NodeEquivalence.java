package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.api.BehaviorLockException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Tells which nodes cannot be told apart by following dependencies, however far and through whatever cycles. */
public final class NodeEquivalence {
    /** Each round follows one more dependency, so a made-up chain could otherwise take quadratic time. */
    private static final int MAX_ROUNDS = 500;

    /**
     * Numbers nodes so that two get the same number exactly when their labels are equal, and they have the same
     * dependency names, each with the same number. Every dependency of a node must be among the nodes.
     */
    public static Map<LockNode, Integer> of(Collection<LockNode> nodes, Function<LockNode, Object> label) {
        Map<LockNode, Integer> shapes = number(
                nodes, node -> List.of(label.apply(node), node.dependencies().keySet()));
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Map<LockNode, Integer> before = shapes;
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
        throw new BehaviorLockException("The lockfile has a chain of more than " + MAX_ROUNDS
                + " dependencies, which is more than is followed.");
    }

    private static Map<LockNode, Integer> number(Collection<LockNode> nodes, Function<LockNode, Object> signature) {
        Map<Object, Integer> numbers = new HashMap<>();
        Map<LockNode, Integer> shapes = new HashMap<>();
        for (LockNode node : nodes) {
            shapes.put(node, numbers.computeIfAbsent(signature.apply(node), unseen -> numbers.size()));
        }
        return shapes;
    }
}
