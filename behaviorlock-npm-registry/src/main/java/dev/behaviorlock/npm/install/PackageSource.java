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
import java.time.Clock;
import java.time.Instant;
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

    private PackageSource(Builder builder) {
        DownloadCache cache = new DownloadCache(builder.cacheDirectory.resolve(CacheEntries.DOWNLOADS));
        Freshness freshness = new Freshness(builder.clock, builder.offline, builder.renew, builder.before);
        this.sandbox = builder.sandbox;
        this.registry = new Registry(builder.config, cache, freshness, builder.store);
        this.tarballs = new Tarballs(registry, new TarballStore(cache, TarballLimits.DEFAULT), builder.progress);
        this.resolver = new Resolver(registry, builder.config, cache, freshness, builder.progress);
    }

    private PackageSource(PackageSource shared, @Nullable Sandbox sandbox, ProgressListener progress) {
        this.sandbox = sandbox;
        this.registry = shared.registry;
        this.tarballs = new Tarballs(shared.tarballs, progress);
        this.resolver = shared.resolver.telling(progress);
    }

    /** Returns this source with one call's sandbox and listener. Closing either closes both. */
    public PackageSource forCall(@Nullable Sandbox sandbox, ProgressListener progress) {
        return new PackageSource(this, sandbox, progress);
    }

    private PackageSource(PackageSource shared, Tarballs tarballs) {
        this.sandbox = shared.sandbox;
        this.registry = shared.registry;
        this.tarballs = tarballs;
        this.resolver = shared.resolver;
    }

    /**
     * Returns this source for one review, whose trees have most packages in common. It reads each package's entry in the
     * cache and verifies its directory once, and holds on to all that it has given out.
     */
    public PackageSource remembering() {
        return new PackageSource(this, tarballs.remembering());
    }

    /** Starts one that is online, unpinned, silent and without a sandbox. Building it touches no file. */
    public static Builder builder(Path cacheDirectory, NpmConfig config) {
        return new Builder(cacheDirectory, config);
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
    public boolean fits(Platforms platforms) {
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

    /** Collects the settings of a {@link PackageSource}. */
    public static final class Builder {
        private final Path cacheDirectory;
        private final NpmConfig config;
        private boolean offline;
        private @Nullable Instant before;
        private ProgressListener progress = message -> {};
        private boolean renew;
        private @Nullable ArtifactStore store;
        private @Nullable Sandbox sandbox;
        private Clock clock = Clock.systemUTC();

        private Builder(Path cacheDirectory, NpmConfig config) {
            this.cacheDirectory = cacheDirectory;
            this.config = config;
        }

        /** Uses only the cache, whatever its age. */
        public Builder offline(boolean offline) {
            this.offline = offline;
            return this;
        }

        /** Uses no cached metadata or resolution. */
        public Builder renew(boolean renew) {
            this.renew = renew;
            return this;
        }

        /** Sets a store that is asked in place of the registries. */
        public Builder store(@Nullable ArtifactStore store) {
            this.store = store;
            return this;
        }

        /** Resolves dependencies as they were at an instant. The subject itself may be younger. */
        public Builder before(@Nullable Instant before) {
            this.before = before;
            return this;
        }

        /** Is told of each resolution and download, from several threads. Nothing is said of what is cached. */
        public Builder progress(ProgressListener progress) {
            this.progress = progress;
            return this;
        }

        /** Sets where npm resolves. Without a sandbox {@link PackageSource#install(PackageRequest)} cannot be used. */
        public Builder sandbox(@Nullable Sandbox sandbox) {
            this.sandbox = sandbox;
            return this;
        }

        /** Sets the clock by which cached metadata and resolutions expire. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        public PackageSource build() {
            return new PackageSource(this);
        }
    }
}
