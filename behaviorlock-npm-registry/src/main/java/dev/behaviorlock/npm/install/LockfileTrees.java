package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.tarball.Contents;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.Predicate;

/** Builds the tree that a lockfile pins, without the optional packages of other platforms. */
record LockfileTrees(Registry registry, Tarballs tarballs, Predicate<Platforms> fits) {

    InstalledTree install(LockedTree locked) {
        Map<String, Future<Tarball>> pending = new TreeMap<>();
        for (Map.Entry<String, LockedPackage> entry : locked.packages().entrySet()) {
            if (!PackageNames.isLocation(entry.getKey())) {
                throw new BehaviorLockException("'" + entry.getKey()
                        + "' is not a place for a package under node_modules; correct the lockfile");
            }
            if (isWanted(locked, entry.getKey(), entry.getValue().platforms())) {
                pending.put(entry.getKey(), tarballs.fetch(entry.getValue()));
            }
        }
        TreeBuilder tree = new TreeBuilder();
        for (Notice gap : locked.gaps()) {
            tree.gap(gap);
        }
        for (Map.Entry<String, Future<Tarball>> entry : pending.entrySet()) {
            LockedPackage pinned = Objects.requireNonNull(locked.packages().get(entry.getKey()));
            Tarball tarball = Futures.await(entry.getValue());
            if (!isForeign(locked, entry.getKey(), pinned, tarball)) {
                tree.add(
                        entry.getKey(),
                        pinned.name(),
                        pinned.version(),
                        Origin.REGISTRY,
                        pinned.optional(),
                        tarball,
                        null);
                if (pinned.ofYarn()) {
                    tree.buildAsYarn(entry.getKey());
                }
                if (pinned.plugin()) {
                    tree.loadAsPlugin(entry.getKey());
                }
            }
        }
        return tree.build(locked.subject());
    }

    private boolean isWanted(LockedTree locked, String location, Platforms platforms) {
        return location.equals(locked.subject())
                || !Objects.requireNonNull(locked.packages().get(location)).optional()
                || fits.test(platforms);
    }

    /** Decides for a package of which the lockfile names no platforms. */
    private boolean isForeign(LockedTree locked, String location, LockedPackage pinned, Tarball tarball) {
        Contents contents = tarball.contents();
        if (!pinned.platforms().isAny()
                || isWanted(locked, location, contents.manifest().platforms())) {
            return false;
        }
        // Package managers go by the registry, so the tarball's word alone must not keep a script from being observed.
        return (contents.manifest().installScripts().isEmpty()
                        && contents.bundled().isEmpty())
                || !fits.test(registry.release(pinned.name(), Versions.clean(pinned.version()))
                        .metadata()
                        .platforms());
    }
}
