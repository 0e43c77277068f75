package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.registry.Packument;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.registry.RegistryException;
import dev.behaviorlock.npm.tarball.Integrity;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.PackageNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Gives verified packages: resolves, downloads, checks and inspects them, and runs nothing of theirs. It is
 * thread-safe, concurrent callers share their downloads, and several processes may use one cache. Every failure is a
 * {@link BehaviorLockException}.
 */
public record PackageSource(
        TarballFetcher tarballs, @Nullable Sandbox sandbox) implements AutoCloseable {

    /** Makes one that is silent and has no sandbox. It closes the registry when it is closed. */
    public PackageSource(Registry registry) {
        this(TarballFetcher.of(registry), null);
    }

    /**
     * Returns this source for one call. Closing either closes both.
     *
     * @param sandbox where npm resolves, which only {@link #install(PackageRequest)} needs
     * @param progress is told of each resolution and download, from several threads, but not of what is cached
     */
    public PackageSource forCall(@Nullable Sandbox sandbox, ProgressListener progress) {
        return new PackageSource(tarballs.with(progress, null), sandbox);
    }

    /**
     * Returns this source for one review, whose trees have most packages in common. It reads each package's entry in the
     * cache and verifies its directory once, and holds on to all that it has given out.
     */
    public PackageSource remembering() {
        return new PackageSource(tarballs.with(tarballs.progress(), new ConcurrentHashMap<>()), sandbox);
    }

    public Registry registry() {
        return tarballs.registry();
    }

    /** Resolves a package's dependencies as npm would today, or at the pinned instant, and fetches them all. */
    public InstalledTree install(PackageRequest ref) {
        return RequestedPackage.of(ref, tarballs).install(Objects.requireNonNull(sandbox, "resolving needs a sandbox"));
    }

    /** Fetches a package alone, which needs no sandbox. Its dependencies are a gap. */
    public InstalledTree inspect(PackageRequest ref) {
        return RequestedPackage.of(ref, tarballs).inspect();
    }

    /** Fetches the packages of a lockfile. No metadata is asked for where the lockfile gives an integrity. */
    public InstalledTree install(LockedTree locked) {
        Map<String, Future<Tarball>> pending = new HashMap<>();
        locked.packages().forEach((location, pinned) -> {
            if (!PackageNames.isLocation(location)) {
                throw new BehaviorLockException(
                        "'" + location + "' is not a place for a package under node_modules; correct the lockfile");
            }
            pending.put(location, tarballs.fetch(pinned));
        });
        TreeBuilder tree = new TreeBuilder();
        locked.gaps().forEach(tree::gap);
        locked.packages()
                .forEach((location, pinned) ->
                        tree.add(location, pinned, Futures.await(Objects.requireNonNull(pending.get(location)))));
        return tree.build(locked.subject())
                .below(locked.dependents().stream()
                        .map(dependent -> inspect(dependent).subjectPackage())
                        .toList());
    }

    /** Fetches one package of a lockfile without extracting it. The tree holds it and what it bundles. */
    public InstalledTree inspect(LockedPackage locked) {
        String location = PackageNames.child("", locked.name());
        return install(new LockedTree(location, new TreeMap<>(Map.of(location, locked)), List.of()));
    }

    /** Returns the npm-shrinkwrap.json in a package's tarball, or nothing. */
    public String shrinkwrap(LockedPackage locked) {
        return TextFiles.decode(Futures.await(tarballs.fetch(locked)).shrinkwrap());
    }

    /** Returns a package's published versions from lowest to highest. */
    public List<String> versions(String name) {
        return packument(name).versions();
    }

    /** Returns the version that an install without one would take. */
    public String latest(String name) {
        return packument(name).latest().orElseThrow(() -> RegistryException.noRelease(name));
    }

    private Packument packument(String name) {
        if (!PackageNames.isName(name) || name.startsWith("-")) {
            throw new BehaviorLockException("'" + name + "' is not a package name; write name or @scope/name");
        }
        return Futures.await(registry().packument(name));
    }

    /** Returns the size of a tarball that is in the cache, or 0. Nothing is fetched. */
    public long packedBytes(LockedPackage locked) {
        Integrity integrity = Integrity.parse(Objects.toString(locked.integrity(), ""));
        return integrity == null ? 0 : tarballs.store().packedBytes(integrity);
    }

    /** Stops the downloads under way. Directories that were given out stay valid. */
    @Override
    public void close() {
        registry().close();
        tarballs.downloads().close();
        tarballs.extractions().close();
    }
}
