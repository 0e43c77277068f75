package dev.behaviorlock.npm.observe;

import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.PackageSource;
import dev.behaviorlock.npm.plan.TreeWorkload;
import dev.behaviorlock.npm.store.CacheEntries;
import dev.behaviorlock.npm.store.SharedWork;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Fetches, observes and compares trees under one policy and one registry configuration. It is thread-safe. */
public final class Session implements AutoCloseable {
    private final Settings settings;
    private final Engine engine;
    private final NpmConfig config;
    private final PackageSource source;
    private final ObservationCache cache;
    private final Set<Path> unpublished = ConcurrentHashMap.newKeySet();
    private final SharedWork<Toolchain> probe = new SharedWork<>("probe", 1);
    private final AtomicBoolean probeStarted = new AtomicBoolean();
    private volatile boolean fetchesToObserve;

    public Session(Settings settings, Engine engine, byte @Nullable [] projectNpmrc) {
        this(settings, engine, projectNpmrc, settings::say);
    }

    /** @param downloads hears of each download and resolution, instead of the listener */
    public Session(Settings settings, Engine engine, byte @Nullable [] projectNpmrc, Consumer<String> downloads) {
        this.settings = settings;
        this.engine = engine;
        NpmConfig user = NpmConfig.load(settings.environment(), settings.home());
        this.config = projectNpmrc == null ? user : user.withProject(projectNpmrc);
        this.source = PackageSource.builder(settings.cache(), config)
                .sandbox(isStatic() ? null : engine)
                .offline(settings.offline())
                .before(settings.before())
                .progress(message -> {
                    probeAhead();
                    downloads.accept(message);
                })
                .build();
        this.cache = new ObservationCache(settings.cache().resolve(CacheEntries.OBSERVATIONS));
    }

    public Settings settings() {
        return settings;
    }

    public Engine engine() {
        return engine;
    }

    public NpmConfig config() {
        return config;
    }

    public PackageSource source() {
        return source;
    }

    /** Returns a package with its dependencies; in static mode, which cannot resolve them, the package alone. */
    public InstalledTree fetch(PackageRef ref) {
        if (isStatic()) {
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

    /** Throws {@link dev.behaviorlock.engine.BlockedException} unless the policy lets the tree run. */
    public void admit(InstalledTree tree, @Nullable InstalledTree baseline) {
        engine.admit(new TreeWorkload(tree, Phase.LIFECYCLE).declared(), declared(baseline));
    }

    /**
     * Observes a tree, or verifies and reuses an earlier observation of it.
     *
     * @param baseline the tree against which blocked rules judge it: itself for an old side, null when all is new
     */
    public Observation observe(InstalledTree tree, @Nullable InstalledTree baseline, Phase phase) {
        admit(tree, baseline);
        Workload workload = new TreeWorkload(tree, phase);
        if (isStatic()) {
            return run(workload, workload.declared(), declared(baseline));
        }
        Capture expected = engine.plan(workload, engine.expectedToolchain());
        return reused(expected).orElseGet(() -> {
            Capture plan = engine.plan(workload, engine.toolchain());
            return (plan.equals(expected) ? Optional.<Observation>empty() : reused(plan))
                    .orElseGet(() -> run(workload, plan, declared(baseline)));
        });
    }

    private Optional<Observation> reused(Capture plan) {
        Optional<Observation> found = settings.reuse() ? cache.find(plan) : Optional.empty();
        found.ifPresent(observation ->
                settings.say("verified an earlier observation of " + plan.subject() + " (" + plan.phase() + ")"));
        return found;
    }

    private Observation run(Workload workload, Capture plan, @Nullable Capture baseline) {
        settings.say(plan.toolchain()
                .map(toolchain -> "observing " + plan.subject() + " (" + plan.phase() + ") with " + toolchain.backend())
                .orElse("inspecting " + plan.subject()));
        Path file = cache.begin(plan);
        unpublished.add(file);
        StoredProfile stored = engine.observe(workload, baseline, file).stored();
        if (!isStatic() && stored.profile().isComplete()) {
            cache.publish(file);
            unpublished.remove(file);
        }
        return new Observation(stored, file, false);
    }

    public Comparison compare(@Nullable Observation baseline, Observation candidate) {
        return comparer().compare(baseline == null ? null : baseline.stored(), candidate.stored());
    }

    public ProfileComparer comparer() {
        return new ProfileComparer(settings.policy(), settings.rules());
    }

    /** Removes the files of an observation that the cache does not keep. */
    public void release(Observation observation) {
        if (unpublished.remove(observation.profileFile())) {
            cache.discard(observation.profileFile());
        }
    }

    @Override
    public void close() {
        source.close();
        probe.close();
        unpublished.forEach(cache::discard);
        unpublished.clear();
    }

    private boolean isStatic() {
        return settings.policy().mode() == Mode.STATIC;
    }

    private static @Nullable Capture declared(@Nullable InstalledTree tree) {
        return tree == null ? null : new TreeWorkload(tree, Phase.LIFECYCLE).declared();
    }
}
