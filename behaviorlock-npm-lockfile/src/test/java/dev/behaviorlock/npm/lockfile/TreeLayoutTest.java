package dev.behaviorlock.npm.lockfile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TreeLayoutTest {
    private static LockNode node(String name, int version) {
        return new LockNode(
                new EntryOrigins((a, b) -> false, LockfileFormat.NPM).of(name, version + ".0.0", null, null), 1);
    }

    private static LockedPackage resolve(LockedTree tree, String from, String name) {
        for (String directory = from; ; directory = directory.substring(0, directory.lastIndexOf("/node_modules/"))) {
            LockedPackage found = tree.packages().get(directory + "/node_modules/" + name);
            if (found != null) {
                return found;
            }
            if (!directory.contains("/node_modules/")) {
                return tree.packages().get("node_modules/" + name);
            }
        }
    }

    @Test
    void nodeResolvesEveryDependencyOfARandomGraphAsLocked() {
        int checked = 0;
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed);
            Map<LockedPackage, LockNode> nodes = new LinkedHashMap<>();
            for (int i = 0; i < 16; i++) {
                LockNode node = node("p" + i % 8, i / 8);
                nodes.put(node.entry().locked(), node);
            }
            List<LockNode> all = List.copyOf(nodes.values());
            for (int i = 0; i < 26; i++) {
                LockNode target = all.get(random.nextInt(16));
                all.get(random.nextInt(16))
                        .link(random.nextInt(8) == 0 ? "alias" : target.entry().name(), target);
            }
            LockedTree tree = TreeLayout.of(all.get(0), LockNode::dependencies);
            if (tree.gaps().isEmpty()) {
                checked++;
                tree.packages()
                        .forEach((location, locked) -> nodes.get(locked)
                                .dependencies()
                                .forEach((name, target) ->
                                        assertEquals(target.entry().locked(), resolve(tree, location, name))));
            }
        }
        assertTrue(checked > 400, "only " + checked + " graphs had no gap");
    }

    @Test
    void aCycleOfVersionsEndsWithAGap() {
        List<LockNode> cycle = List.of(node("a", 1), node("b", 1), node("a", 2), node("b", 2));
        for (int i = 0; i < 4; i++) {
            LockNode next = cycle.get((i + 1) % 4);
            cycle.get(i).link(next.entry().name(), next);
        }
        LockedTree tree = TreeLayout.of(cycle.get(0), LockNode::dependencies);
        assertTrue(tree.packages().size() < 12);
        assertTrue(tree.gaps().get(0).is(NoticeKind.VERSION_CYCLE));
    }

    @Test
    void anEndlessChainIsRefused() {
        List<LockNode> chain =
                IntStream.range(0, 600).mapToObj(version -> node("a", version)).toList();
        for (int i = 1; i < chain.size(); i++) {
            chain.get(i - 1).link("a", chain.get(i));
        }
        assertThrows(BehaviorLockException.class, () -> TreeLayout.of(chain.get(0), LockNode::dependencies));
        assertThrows(
                BehaviorLockException.class,
                () -> NodeEquivalence.of(chain, node -> node.entry().name()));
        assertEquals(
                600,
                Set.copyOf(NodeEquivalence.of(chain, LockNode::entry).values()).size());
    }

    @Test
    void aDependencyFromGitIsAGap() {
        LockNode subject = node("a", 1);
        subject.link("b", new LockNode(EntryOrigins.external("b", "", "github:o/b#1", null), 1));
        LockedTree tree = TreeLayout.of(subject, LockNode::dependencies);
        assertEquals(Set.of("node_modules/a"), tree.packages().keySet());
        assertEquals(List.of(NoticeKind.DEPENDENCY_NOT_FROM_REGISTRY.of("b", "a@1.0.0")), tree.gaps());
    }
}
