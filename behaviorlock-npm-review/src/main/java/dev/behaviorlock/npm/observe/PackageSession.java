package dev.behaviorlock.npm.observe;

import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.common.concurrent.SharedWork;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.cache.CacheEntries;
import dev.behaviorlock.engine.cache.ObservationCache;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.code.CodeDiffer;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.exercise.Exercise;
import dev.behaviorlock.npm.exercise.Origins;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.PackageRequest;
import dev.behaviorlock.npm.install.PackageSource;
import dev.behaviorlock.npm.plan.TreeWorkload;
import dev.behaviorlock.npm.registry.Freshness;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.tarball.DownloadCache;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What the calls under one policy and one registry configuration share. It is thread-safe. */
public final class PackageSession implements AutoCloseable {
    private final Settings settings;
    private final Engine engine;

    private final PackageSource source;
    private final ObservationCache cache;
    private final ProfileComparer comparer;
    private final SharedWork<Toolchain> probe;
    private final AtomicBoolean probeStarted = new AtomicBoolean();
    private volatile boolean fetchesToObserve;

    private PackageSession(
            Settings settings,
            Engine engine,
            PackageSource shared,
            ObservationCache cache,
            SharedWork<Toolchain> probe) {
        this.settings = settings;
        this.engine = engine;
        this.source = shared.forCall(settings.isStatic() ? null : engine, ProgressListener.ofEvents(this::fetching));
        this.cache = cache;
        this.comparer = settings.comparer(settings.policy());
        this.probe = probe;
    }

    /** Opens one. The last argument has the registries and tokens of the project's own package manager, named as in .npmrc. */
    public static PackageSession open(
            Settings settings, Engine engine, byte @Nullable [] projectNpmrc, Map<String, String> managerSettings) {
        NpmConfig user = NpmConfig.load(settings.environment(), settings.home(), downloads(settings));
        NpmConfig config = (projectNpmrc == null ? user : user.withProject(projectNpmrc)).under(managerSettings);
        Freshness freshness = new Freshness(Clock.systemUTC(), settings.offline(), settings.renew(), settings.before());
        Registry registry = new Registry(config, downloads(settings), freshness, settings.store());
        ObservationCache cache = new ObservationCache(settings.cache(), settings.reuse());
        return new PackageSession(settings, engine, new PackageSource(registry), cache, new SharedWork<>("probe", 1));
    }

    /** Returns this session under one call's policy and listener. Closing either closes both. */
    public PackageSession forCall(Settings settings, Engine engine) {
        return new PackageSession(settings, engine, source, cache, probe);
    }

    private void fetching(ProgressEvent event) {
        probeAhead();
        settings.listener().event(event);
    }

    public Settings settings() {
        return settings;
    }

    public Engine engine() {
        return engine;
    }

    public NpmConfig config() {
        return source.registry().config();
    }

    /** Whether a lockfile's address is the configured registry's, by where it lies or by that registry's own list. */
    public boolean isRegistryAddress(String name, String address) {
        return config().isRegistryAddress(name, address) || source.registry().listsElsewhereOnItsHost(name, address);
    }

    public PackageSource source() {
        return source;
    }

    /** Returns a package with its dependencies; in static mode, which cannot resolve them, the package alone. */
    public InstalledTree fetch(PackageRequest ref) {
        if (settings.isStatic()) {
            return source.inspect(ref);
        }
        fetchesToObserve = true;
        if (!settings.reuse()) {
            probeAhead();
        }
        return source.install(ref);
    }

    /** Probes while packages are still being fetched, once a run is likely. That run waits for it, and reports a failure. */
    private void probeAhead() {
        if (fetchesToObserve && !probeStarted.getAndSet(true)) {
            var unused = probe.start("", () -> {
                // Fetching asks for this, and would otherwise wait for the whole probe.
                engine.expectedToolchain();
                return engine.toolchain();
            });
        }
    }

    /**
     * Runs a workload in the sandbox, or takes its evidence from the cache.
     *
     * @param replaced the tree against which blocked rules judge it; null when everything is new
     */
    public Observed observe(TreeWorkload workload, @Nullable InstalledTree replaced) {
        Capture baseline = replaced == null ? null : TreeWorkload.declared(replaced);
        return engine.observe(workload, baseline, cache, settings.listener()).withoutResult();
    }

    /** Plans the exercise of a tree's subject against another version, or against none. */
    public Exercise exercise(
            InstalledTree tree, @Nullable InstalledTree other, Exercise.Role role, @Nullable Origins origins) {
        CodeDiffer differ = new CodeDiffer(settings.isStatic() ? null : engine, downloads(settings));
        return new Exercise(
                differ, tree.subjectPackage(), other == null ? null : other.subjectPackage(), role, origins);
    }

    private static DownloadCache downloads(Settings settings) {
        return new DownloadCache(settings.cache().resolve(CacheEntries.DOWNLOADS));
    }

    public ObservationCache cache() {
        return cache;
    }

    public ProfileComparer comparer() {
        return comparer;
    }

    @Override
    public void close() {
        source.close();
        probe.close();
        cache.close();
    }
}
