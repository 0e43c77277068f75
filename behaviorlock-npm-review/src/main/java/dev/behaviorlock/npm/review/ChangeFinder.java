package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.lockfile.NodeEquivalence;
import dev.behaviorlock.npm.review.PinnedDigests.Relation;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what differs between two graphs. Where a package lies in {@code node_modules} makes no difference. */
final class ChangeFinder {
    private static final Comparator<LockNode> BY_VERSION =
            Comparator.comparing(node -> node.entry().version(), Versions::compare);

    private final Lockfile base;
    private final Lockfile head;
    private final InstallPlatform host;
    private final Scheduler scheduler;

    private final Set<List<Object>> headReleases = new HashSet<>();

    ChangeFinder(Lockfile base, Lockfile head, Scheduler scheduler) {
        this.base = base;
        this.head = head;
        this.host = scheduler.host();
        this.scheduler = scheduler;

        head.nodes().forEach(node -> headReleases.add(release(node)));
    }

    /** Returns what identifies a release. A directory of the project has only its name, since each format spells its path differently. */
    static List<Object> release(LockNode node) {
        LockEntry entry = node.entry();
        return switch (entry.origin()) {
            case REGISTRY -> List.of(entry.origin(), entry.name(), entry.version());
            case EXTERNAL -> List.of(entry.origin(), entry.name(), entry.address());
            case PROJECT -> List.of(entry.origin(), entry.name());
        };
    }

    /** Returns the changes of the packages themselves first, then those of their dependents. */
    List<Change> find() {
        for (LockNode node : head.nodes()) {
            if (host.fetches(node)
                    && !counterparts(node, Relation.UNKNOWN).isEmpty()
                    && counterparts(node, Relation.SAME).isEmpty()) {
                scheduler.prefetch(node);
            }
        }
        List<Change> changes = new ArrayList<>();
        Map<LockNode, LockNode> kept = new LinkedHashMap<>();
        for (LockNode node : head.nodes()) {
            LockNode same = sameBytes(node);
            List<LockNode> contradicted = counterparts(node, Relation.OTHER);
            if (same != null) {
                kept.put(node, same);
            } else if (contradicted.isEmpty()) {
                changes.add(new Change(Change.Kind.VERSION, nearest(node), node));
            } else {
                changes.add(new Change(Change.Kind.BYTES, contradicted.get(0), node));
            }
        }
        Set<LockNode> changed = changes.stream().map(Change::after).collect(Collectors.toSet());
        Map<LockNode, Integer> shapes = NodeEquivalence.of(
                Stream.concat(base.nodes().stream(), head.nodes().stream()).toList(),
                node -> List.of(release(node), node.entry().patch(), node.unpinned(), changed.contains(node)));
        Set<Integer> known = base.nodes().stream().map(shapes::get).collect(Collectors.toSet());
        kept.forEach((node, before) -> {
            if (!known.contains(shapes.get(node)) && node.entry().isFromRegistry()) {
                boolean patched = !node.entry().patch().equals(before.entry().patch());
                changes.add(new Change(patched ? Change.Kind.PATCH : Change.Kind.DEPENDENCIES, before, node));
            }
        });
        return changes;
    }

    /** Returns the releases that only the base has and that no change replaces. */
    List<LockNode> removed(List<Change> changes) {
        Set<List<Object>> accounted = new HashSet<>(headReleases);
        changes.stream().map(Change::before).filter(Objects::nonNull).forEach(old -> accounted.add(release(old)));
        return base.nodes().stream()
                .filter(node -> accounted.add(release(node)))
                .toList();
    }

    private List<LockNode> named(LockNode node) {
        return base.named(node.entry().name()).stream()
                .filter(old -> old.entry().plugin() == node.entry().plugin())
                .toList();
    }

    /** Whatever the base left out on this platform is no counterpart of what the head installs. */
    private List<LockNode> counterparts(LockNode node, Relation relation) {
        return named(node).stream()
                .filter(old -> release(old).equals(release(node)))
                .filter(old -> PinnedDigests.relation(old.entry(), node.entry()) == relation)
                .filter(old -> relation == Relation.OTHER || host.fetches(old) || !host.fetches(node))
                .sorted(Comparator.comparing(
                        old -> !old.entry().patch().equals(node.entry().patch())))
                .toList();
    }

    private @Nullable LockNode sameBytes(LockNode node) {
        List<LockNode> same = counterparts(node, Relation.SAME);
        if (!same.isEmpty() || node.entry().isOfProject()) {
            return (same.isEmpty() ? counterparts(node, Relation.UNKNOWN) : same)
                    .stream().findFirst().orElse(null);
        }
        for (LockNode old : counterparts(node, Relation.UNKNOWN)) {
            if (host.fetches(node) && haveOneTarball(old, node)) {
                return old;
            }
        }
        return null;
    }

    /** A package whose tarball cannot be read counts as changed, and its own outcome gives the cause. */
    private boolean haveOneTarball(LockNode old, LockNode node) {
        Optional<String> integrity = scheduler.factsIfReadable(node).map(TarballFacts::integrity);
        return integrity.isPresent()
                && (integrity.get().equals(old.entry().integrity())
                        || integrity.equals(scheduler.factsIfReadable(old).map(TarballFacts::integrity)));
    }

    /** Prefers a version that the head no longer has, and among those the highest that is not higher. */
    private @Nullable LockNode nearest(LockNode node) {
        List<LockNode> candidates = named(node).stream()
                .filter(old -> host.fetches(old) || !host.fetches(node))
                .toList();
        List<LockNode> replaced = candidates.stream()
                .filter(old -> !headReleases.contains(release(old)))
                .toList();
        List<LockNode> pool = replaced.isEmpty() ? candidates : replaced;
        return pool.stream()
                .filter(old -> BY_VERSION.compare(old, node) <= 0)
                .max(BY_VERSION)
                .or(() -> pool.stream().min(BY_VERSION))
                .orElse(null);
    }
}
