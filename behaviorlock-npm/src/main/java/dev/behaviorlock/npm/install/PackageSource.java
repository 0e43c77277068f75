package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.text.TextFiles;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.cache.CacheEntries;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.artifact.ArtifactStore;
import dev.behaviorlock.npm.code.CodeDiffer;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.registry.Freshness;
import dev.behaviorlock.npm.registry.Packument;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.registry.RegistryException;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.resolve.Resolution;
import dev.behaviorlock.npm.resolve.Resolver;
import dev.behaviorlock.npm.store.DownloadCache;
import dev.behaviorlock.npm.tarball.Contents;
import dev.behaviorlock.npm.tarball.TarballLimits;
import dev.behaviorlock.npm.tarball.TarballStore;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Gives verified packages: resolves, downloads, checks and inspects them, and runs nothing of theirs. It is
 * thread-safe, concurrent callers share their downloads, and several processes may use one cache. Every failure is a
 * {@link BehaviorLockException}.
 */
public final class PackageSource implements AutoCloseable {

    private static final int MAX_ROUNDS = 5;

    private final @Nullable Sandbox sandbox;
    private final Registry registry;
    private final Tarballs tarballs;
    private final Resolver resolver;
    private final CodeDiffer codeDiffer;

    /** The package that was asked for, whose tarball may still be on its way. */
    private record Subject(Release release, Origin origin, Future<Tarball> tarball) {}

    private PackageSource(Builder builder) {
        DownloadCache cache = new DownloadCache(builder.cacheDirectory.resolve(CacheEntries.DOWNLOADS));
        Freshness freshness = new Freshness(builder.clock, builder.offline, builder.renew, builder.before);
        this.sandbox = builder.sandbox;
        this.registry = new Registry(builder.config, cache, freshness, builder.store);
        this.tarballs = new Tarballs(registry, new TarballStore(cache, TarballLimits.DEFAULT), builder.progress);
        this.codeDiffer = new CodeDiffer(sandbox, cache);
        this.resolver = new Resolver(registry, builder.config, cache, freshness, builder.progress);
    }

    private PackageSource(PackageSource shared, @Nullable Sandbox sandbox, ProgressListener progress) {
        this.sandbox = sandbox;
        this.registry = shared.registry;
        this.tarballs = new Tarballs(shared.tarballs, progress);
        this.codeDiffer = shared.codeDiffer.using(sandbox);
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
        this.codeDiffer = shared.codeDiffer;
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
        Subject subject = subject(ref);
        // What a bundle lacks shows only in its tarball, and what is fetched for it can have bundles again.
        Map<String, Map<String, String>> added = new TreeMap<>();
        for (int round = 0; round < MAX_ROUNDS; round++) {
            InstalledTree tree = resolveAndFetch(subject, added, sandbox);
            if (!addMissingFromBundles(tree, added)) {
                return tree;
            }
        }
        throw new BehaviorLockException(
                FailureReason.UNRESOLVABLE,
                "cannot resolve the dependencies of " + subject.release().label()
                        + ": its incomplete bundles nest more than " + MAX_ROUNDS + " deep; tell its maintainer");
    }

    /** Fetches a package alone, which needs no sandbox. Its dependencies are a gap. */
    public InstalledTree inspect(PackageRequest ref) {
        Subject subject = subject(ref);
        Resolution alone = Resolution.alone(subject.release());
        TreeBuilder tree = assemble(alone, subject);
        Manifest metadata = subject.release().metadata();
        int count = metadata.fetchedDependencies().size()
                - metadata.externalSources().size();
        if (count > 0) {
            tree.gap(subject.release().label() + " has " + count + (count == 1 ? " dependency" : " dependencies")
                    + " in the registry; without a sandbox none is resolved or inspected.");
        }
        return tree.build(alone.subject());
    }

    /** Fetches the packages of a lockfile. No metadata is asked for where the lockfile gives an integrity. */
    public InstalledTree install(LockedTree locked) {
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
        for (String gap : locked.gaps()) {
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

    /** Returns what compares the code of the packages given out here. */
    public CodeDiffer codeDiffer() {
        return codeDiffer;
    }

    /** Stops the downloads under way. Directories that were given out stay valid. */
    @Override
    public void close() {
        registry.close();
        tarballs.close();
    }

    private InstalledTree resolveAndFetch(Subject subject, Map<String, Map<String, String>> added, Sandbox sandbox) {
        Resolution all = resolver.resolve(
                subject.release(),
                added,
                sandbox,
                release -> tarballs.shrinkwrap(Futures.await(
                        release.equals(subject.release())
                                ? subject.tarball()
                                : tarballs.fetch(Tarballs.pin(release, false)))));
        Set<String> foreign = new HashSet<>();
        for (Map.Entry<String, Resolution.Placed> entry : all.packages().entrySet()) {
            Resolution.Placed placed = entry.getValue();
            if (placed.optional() && !fits(placed.release().metadata().platforms())) {
                foreign.add(entry.getKey());
            }
        }
        Resolution resolution = foreign.isEmpty() ? all : all.without(foreign);
        TreeBuilder tree = assemble(resolution, subject);
        for (Map.Entry<String, Resolution.Placed> entry : resolution.packages().entrySet()) {
            for (String missing : all.unresolved(entry.getKey())) {
                tree.gap(entry.getValue().release().label() + " depends on " + missing
                        + ", which could not be resolved and was not observed.");
            }
        }
        return tree.build(resolution.subject());
    }

    /** Returns whether anything was new. */
    private static boolean addMissingFromBundles(InstalledTree tree, Map<String, Map<String, String>> added) {
        boolean grew = false;
        for (TreePackage entry : tree.packages().values()) {
            if (entry.origin() != Origin.BUNDLED) {
                Map<String, String> missing = entry.tarball().contents().missingFromBundle();
                grew |= !missing.isEmpty() && added.putIfAbsent(entry.name() + "@" + entry.version(), missing) == null;
            }
        }
        return grew;
    }

    private boolean isWanted(LockedTree locked, String location, Platforms platforms) {
        return location.equals(locked.subject())
                || !Objects.requireNonNull(locked.packages().get(location)).optional()
                || fits(platforms);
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
                || !fits(registry.release(pinned.name(), Versions.clean(pinned.version()))
                        .metadata()
                        .platforms());
    }

    private Subject subject(PackageRequest ref) {
        if (ref instanceof PackageRequest.Published published) {
            Release release = registry.release(published.name(), published.version());
            return new Subject(release, Origin.REGISTRY, tarballs.fetch(Tarballs.pin(release, false)));
        }
        if (ref instanceof PackageRequest.InMemory given) {
            return localSubject(tarballs.local(given), given.label(), Origin.TARBALL);
        }
        Path path = ((PackageRequest.Local) ref).path();
        return localSubject(
                tarballs.local(path), path.toString(), Files.isDirectory(path) ? Origin.DIRECTORY : Origin.TARBALL);
    }

    private static Subject localSubject(Tarball tarball, String label, Origin origin) {
        Manifest manifest = tarball.contents().manifest();
        String version = Versions.clean(manifest.version());
        if (!PackageNames.isName(manifest.name()) || !Versions.isExact(version)) {
            throw new BehaviorLockException(
                    FailureReason.BAD_PACKAGE,
                    "the package.json of " + label + " has no valid "
                            + (PackageNames.isName(manifest.name()) ? "version" : "name") + "; npm pack needs one too");
        }
        Map<String, Object> fields = new HashMap<>(manifest.fields());
        fields.put("_hasShrinkwrap", tarball.contents().shrinkwrapped());
        fields.put("dist", Map.of("integrity", tarball.contents().integrity().toString()));
        return new Subject(
                new Release(manifest.name(), version, fields), origin, CompletableFuture.completedFuture(tarball));
    }

    private TreeBuilder assemble(Resolution resolution, Subject subject) {
        Map<String, Future<Tarball>> pending = new HashMap<>();
        for (Map.Entry<String, Resolution.Placed> entry : resolution.packages().entrySet()) {
            if (!entry.getKey().equals(resolution.subject())) {
                pending.put(
                        entry.getKey(),
                        tarballs.fetch(Tarballs.pin(entry.getValue().release(), false)));
            }
        }
        TreeBuilder tree = new TreeBuilder();
        for (Map.Entry<String, Resolution.Placed> entry : resolution.packages().entrySet()) {
            Resolution.Placed placed = entry.getValue();
            Future<Tarball> dependency = pending.get(entry.getKey());
            tree.add(
                    entry.getKey(),
                    placed.release().name(),
                    placed.release().version(),
                    dependency == null ? subject.origin() : Origin.REGISTRY,
                    placed.optional(),
                    Futures.await(dependency == null ? subject.tarball() : dependency),
                    placed);
        }
        return tree;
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
