package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.PackageNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Places a package's closure in {@code node_modules} directories so that Node resolves every dependency to the locked
 * version. The result depends on the graph alone, not on where the package manager put things.
 */
public final class TreeLayout {
    private static final int MAX_PACKAGES = 20_000;
    private static final int MAX_PATH = 4000;

    /** Two versions of packages that need each other can nest for ever, where npm would use a link. */
    private static final int MAX_REPEATS = 2;

    private static final class Placement {
        final @Nullable Placement parent;
        final LockNode node;
        final String location;
        final Map<String, Placement> children = new HashMap<>();

        Placement(@Nullable Placement parent, String name, LockNode node) {
            this.parent = parent;
            this.node = node;
            this.location = PackageNames.child(parent == null ? "" : parent.location, name);
        }

        int repeats(LockNode other) {
            return (node == other ? 1 : 0) + (parent == null ? 0 : parent.repeats(other));
        }
    }

    /**
     * Lays out a registry package.
     *
     * @param dependencies a node's dependencies in the order of their names, without those that are not installed
     */
    public static LockedTree of(LockNode subject, Function<LockNode, SortedMap<String, LockNode>> dependencies) {
        Placement first = new Placement(null, subject.entry().name(), subject);
        Map<String, Placement> top = new HashMap<>(Map.of(subject.entry().name(), first));
        SortedMap<String, LockedPackage> packages = new TreeMap<>();
        SortedSet<Notice> gaps = new TreeSet<>();
        // A package gets its own children before any of them is visited, so no later placement shadows an earlier one.
        Deque<Placement> queue = new ArrayDeque<>(List.of(first));
        while (!queue.isEmpty()) {
            Placement place = queue.remove();
            packages.put(place.location, place.node.entry().locked());
            if (packages.size() + queue.size() > MAX_PACKAGES || place.location.length() > MAX_PATH) {
                throw new BehaviorLockException("The dependencies of " + subject + " need more than " + MAX_PACKAGES
                        + " directories, or a path longer than " + MAX_PATH + " characters.");
            }
            gaps.addAll(gapsOf(place.node));
            dependencies.apply(place.node).forEach((name, target) -> {
                Placement found = find(place, name, top);
                if (found != null && found.node == target) {
                    return;
                }
                if (!target.entry().isFromRegistry()) {
                    gaps.add(NoticeKind.DEPENDENCY_NOT_FROM_REGISTRY.of(name, place.node));
                } else if (found != null && place.repeats(target) >= MAX_REPEATS) {
                    gaps.add(NoticeKind.VERSION_CYCLE.of(place.node, name));
                } else {
                    Placement placed = new Placement(found == null ? null : place, name, target);
                    (found == null ? top : place.children).put(name, placed);
                    queue.add(placed);
                }
            });
        }
        return new LockedTree(first.location, packages, List.copyOf(gaps));
    }

    private static List<Notice> gapsOf(LockNode node) {
        List<Notice> gaps = new ArrayList<>();
        for (String name : node.unpinned()) {
            gaps.add(NoticeKind.DEPENDENCY_NOT_IN_LOCKFILE.of(name, node));
        }
        if (!node.entry().patch().isEmpty()) {
            gaps.add(NoticeKind.PATCH_NOT_APPLIED.of(node));
        }
        return gaps;
    }

    private static @Nullable Placement find(Placement from, String name, Map<String, Placement> top) {
        for (Placement place = from; place != null; place = place.parent) {
            Placement child = place.children.get(name);
            if (child != null) {
                return child;
            }
        }
        return top.get(name);
    }
}
