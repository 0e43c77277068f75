package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.lockfile.LockfileFormat;
import dev.behaviorlock.npm.lockfile.UnfollowedField;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.review.LockfileConcern.Effect;
import dev.behaviorlock.npm.syntax.DocumentException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** npm up to version 11 prefers a package's own npm-shrinkwrap.json to the project's lockfile. The two must agree. */
record ShrinkwrapCheck(Lockfile lockfile, LockNode holder, Set<LockfileConcern> concerns) {
    ShrinkwrapCheck(Lockfile lockfile, LockNode holder) {
        this(lockfile, holder, new LinkedHashSet<>());
    }

    List<LockfileConcern> of(TarballFacts facts) {
        Lockfile inner;
        try {
            inner = lockfile.readShrinkwrap(facts.shrinkwrap());
        } catch (DocumentException e) {
            report("npm-shrinkwrap.json", String.valueOf(e.getMessage()));
            return List.copyOf(concerns);
        }
        for (UnfollowedField field : inner.unfollowed()) {
            if (field.kind() == UnfollowedField.Kind.SCRIPTS
                    && !field.owner().entry().isOfProject()) {
                report(field.owner().toString(), "it gives this package the scripts " + field.value());
            }
        }
        for (LockNode pinned : inner.nodes()) {
            LockNode given = holder.dependencies().get(pinned.entry().name());
            // npm 6 wrote the older format, and left a shrinkwrap's development dependencies out.
            if (lockfile.format() == LockfileFormat.NPM_1 && given == null) {
                continue;
            }
            List<LockNode> same = lockfile.named(pinned.entry().name()).stream()
                    .filter(locked -> isSame(pinned, locked))
                    .toList();
            if (same.isEmpty()) {
                report(pinned.toString(), "it pins this, which is not in the project's lockfile and was not observed");
            } else if (given != null && inner.nodes().stream().noneMatch(other -> isSame(other, given))) {
                report(pinned.toString(), "it pins this where the project's lockfile has " + given);
            } else {
                pinned.dependencies().forEach((name, target) -> {
                    if (same.stream()
                            .map(locked -> locked.dependencies().get(name))
                            .allMatch(locked -> locked != null && !isSame(target, locked))) {
                        report(
                                target.toString(),
                                "it gives this to " + pinned + ", and the project's lockfile does not");
                    }
                });
            }
        }
        return List.copyOf(concerns);
    }

    /** Without a digest to compare, the same address must do, or none but the registry's own. */
    private static boolean isSame(LockNode pinned, LockNode locked) {
        LockEntry one = pinned.entry();
        LockEntry other = locked.entry();
        PinnedDigests.Relation relation = PinnedDigests.relation(other, one);
        boolean usual = one.isFromRegistry()
                && (one.address().isEmpty()
                        || one.address().endsWith(Registry.usualTarballPath(one.name(), one.version())));
        return one.id().equals(other.id())
                && one.origin() == other.origin()
                && locked.commands().entrySet().containsAll(pinned.commands().entrySet())
                && (relation == PinnedDigests.Relation.SAME
                        || (relation == PinnedDigests.Relation.UNKNOWN
                                && (usual || one.address().equals(other.address()))));
    }

    private void report(String target, String detail) {
        concerns.add(new LockfileConcern(holder, Effect.SHRINKWRAP, target, detail));
    }
}
