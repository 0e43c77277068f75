package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.text.TextFiles;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.cache.CacheEntries;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.artifact.ArtifactStore;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.registry.Freshness;
import dev.behaviorlock.npm.registry.Packument;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.registry.RegistryException;
import dev.behaviorlock.npm.resolve.Resolver;
import dev.behaviorlock.npm.store.DownloadCache;
import dev.behaviorlock.npm.tarball.TarballLimits;
import dev.behaviorlock.npm.tarball.TarballStore;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Platforms;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives verified packages: resolves, downloads, checks and inspects them, and runs nothing of theirs. It is
 * thread-safe, concurrent callers share their downloads, and several processes may use one cache. Every failure is a
 * {@link BehaviorLockException}.
 */
public final class PackageSource implements AutoCloseable {

    private final @Nullable Sandbox sandbox;
    private final Registry registry;
    private final Tarballs tarballs;
    private final Resolver resolver;

    /**
     * Touches no file yet.
     *
     * @param store what is asked in place of the registries, if anything
     * @param sandbox where npm resolves; without one {@link #install(PackageRequest)} cannot be used
     * @param progress is told of each resolution and download, from several threads, and of nothing that is cached
     */
    public PackageSource(
            Path cacheDirectory,
            NpmConfig config,
            Freshness freshness,
            @Nullable ArtifactStore store,
            @Nullable Sandbox sandbox,
            ProgressListener progress) {
        DownloadCache cache = new DownloadCache(cacheDirectory.resolve(CacheEntries.DOWNLOADS));
        this.sandbox = sandbox;
        this.registry = new Registry(config, cache, freshness, store);
        this.tarballs = new Tarballs(registry, new TarballStore(cache, TarballLimits.DEFAULT), progress);
        this.resolver = new Resolver(registry, config, cache, freshness, progress);
    }

    private PackageSource(@Nullable Sandbox sandbox, Registry registry, Tarballs tarballs, Resolver resolver) {
        this.sandbox = sandbox;
        this.registry = registry;
        this.tarballs = tarballs;
        this.resolver = resolver;
    }

    /** Returns this source with one call's sandbox and listener. Closing either closes both. */
    public PackageSource forCall(@Nullable Sandbox sandbox, ProgressListener progress) {
        return new PackageSource(sandbox, registry, new Tarballs(tarballs, progress), resolver.telling(progress));
    }

    /**
     * Returns this source for one review, whose trees have most packages in common. It reads each package's entry in the
     * cache and verifies its directory once, and holds on to all that it has given out.
     */
    public PackageSource remembering() {
        return new PackageSource(sandbox, registry, tarballs.remembering(), resolver);
    }

    /** Resolves a package's dependencies as npm would today, or at the pinned instant, and fetches them all. */
    public InstalledTree install(PackageRequest ref) {
        if (sandbox == null) {
            throw new IllegalStateException("resolving needs a sandbox");
        }
        return requested().install(ref, sandbox);
    }

    /** Fetches a package alone, which needs no sandbox. Its dependencies are a gap. */
    public InstalledTree inspect(PackageRequest ref) {
        return requested().inspect(ref);
    }

    /** Fetches the packages of a lockfile. No metadata is asked for where the lockfile gives an integrity. */
    public InstalledTree install(LockedTree locked) {
        return new LockfileTrees(registry, tarballs, this::fits)
                .install(locked)
                .below(locked.dependents().stream()
                        .map(dependent -> inspect(dependent).subjectPackage())
                        .toList());
    }

    /** Fetches one package of a lockfile without extracting it. The tree holds it and what it bundles. */
    public InstalledTree inspect(LockedPackage locked) {
        String location = PackageNames.child("", locked.name());
        return install(new LockedTree(location, new TreeMap<>(Map.of(location, locked)), List.of()));
    }

    /** Returns the package.json in a package's tarball. */
    public Manifest manifest(LockedPackage locked) {
        return Futures.await(tarballs.fetch(locked)).contents().manifest();
    }

    /** Returns the npm-shrinkwrap.json in a package's tarball, or nothing. */
    public String shrinkwrap(LockedPackage locked) {
        return TextFiles.decode(tarballs.shrinkwrap(Futures.await(tarballs.fetch(locked))));
    }

    /** Returns a package's published versions from lowest to highest. */
    public List<String> versions(String name) {
        return packument(name).versions();
    }

    /** Returns the version that an install without one would take. */
    public String latest(String name) {
        return packument(name).latest().orElseThrow(() -> RegistryException.noRelease(name));
    }

    /** See {@link Registry#listsElsewhereOnItsHost}. */
    public boolean listsElsewhereOnItsHost(String name, String address) {
        return registry.listsElsewhereOnItsHost(name, address);
    }

    private Packument packument(String name) {
        if (!PackageNames.isName(name) || name.startsWith("-")) {
            throw new BehaviorLockException("'" + name + "' is not a package name; write name or @scope/name");
        }
        return Futures.await(registry.packument(name));
    }

    /** Whether a package runs in the sandbox or, without one, on Linux with glibc and this machine's processor. */
    private boolean fits(Platforms platforms) {
        if (platforms.isAny()) {
            return true;
        }
        if (sandbox == null) {
            return platforms.allow(System.getProperty("os.arch"), "glibc");
        }
        Toolchain toolchain = sandbox.expectedToolchain();
        return platforms.allow(toolchain.architecture(), toolchain.libc());
    }

    /** Returns the size of a tarball that is in the cache, or 0. Nothing is fetched. */
    public long packedBytes(LockedPackage locked) {
        return tarballs.packedBytes(locked);
    }

    /** Stops the downloads under way. Directories that were given out stay valid. */
    @Override
    public void close() {
        registry.close();
        tarballs.close();
    }

    private RequestedTrees requested() {
        return new RequestedTrees(registry, tarballs, resolver, this::fits);
    }
}
