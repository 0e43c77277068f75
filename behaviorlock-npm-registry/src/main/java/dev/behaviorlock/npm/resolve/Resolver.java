package dev.behaviorlock.npm.resolve;

import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.manifest.Values;
import dev.behaviorlock.npm.registry.Freshness;
import dev.behaviorlock.npm.registry.Packument;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.registry.RegistryException;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.store.DownloadCache;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Versions;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Turns a release into a tree of releases. npm decides the tree, inside the sandbox, and only when there is a choice. */
public final class Resolver {
    private static final String RESOLUTIONS = "resolutions-2";

    private final Registry registry;
    private final NpmConfig config;
    private final DownloadCache cache;
    private final Freshness freshness;
    private final ProgressListener progress;

    public Resolver(
            Registry registry, NpmConfig config, DownloadCache cache, Freshness freshness, ProgressListener progress) {
        this.registry = registry;
        this.config = config;
        this.cache = cache;
        this.freshness = freshness;
        this.progress = progress;
    }

    /** Returns a resolver with the same registry and cache that tells another listener. */
    public Resolver telling(ProgressListener listener) {
        return new Resolver(registry, config, cache, freshness, listener);
    }

    /**
     * Resolves the dependencies of a subject.
     *
     * @param added further dependencies by name, for some releases by their label
     * @param shrinkwraps gives the npm-shrinkwrap.json in a release's tarball, or no bytes
     */
    public Resolution resolve(
            Release subject,
            Map<String, Map<String, String>> added,
            Sandbox sandbox,
            Function<Release, byte[]> shrinkwraps) {
        if (!hasDependencies(subject) && added.isEmpty()) {
            return Resolution.alone(subject);
        }
        CachedResolution cached =
                cache.read(RESOLUTIONS, key(subject, added, sandbox.expectedToolchain()), CachedResolution.class);
        if (cached != null
                && freshness.accepts(cached.cachedAt())
                && (freshness.offline() || areStillAbsent(cached.absent()))) {
            return cached.resolution();
        }
        progress.event(ProgressEvent.builder(ProgressEvent.Kind.RESOLVING)
                .about(subject.name(), subject.version())
                .message("resolving " + subject.label())
                .build());
        Catalog catalog = new Catalog(registry, config, subject, added, shrinkwraps);
        catalog.prefetch();
        Relay relay = new Relay(catalog, freshness.before() != null);
        Toolchain toolchain = sandbox.toolchain();
        RunResult result = sandbox.run(
                NpmRun.request(toolchain, subject, relay, freshness.before(), config.legacyPeerDependencies()));
        relay.requireNoFailure();
        Resolution resolution = read(NpmRun.packages(result, subject), subject, catalog);
        cache.write(
                RESOLUTIONS,
                key(subject, added, toolchain),
                CachedResolution.of(resolution, catalog.absent(), freshness.stampOfDerived()));
        return resolution;
    }

    /** A 404 may pass, whatever date is pinned, so the registry is asked again for each name that got one. */
    private boolean areStillAbsent(List<String> names) {
        for (Future<Packument> asked : names.stream().map(registry::packument).toList()) {
            try {
                Futures.await(asked);
                return false;
            } catch (RegistryException e) {
                if (!e.isNotFound()) {
                    throw e;
                }
            }
        }
        return true;
    }

    private static boolean hasDependencies(Release subject) {
        return Values.isTrue(subject.fields().get("_hasShrinkwrap"))
                || !Redaction.resolvableNames(subject).isEmpty();
    }

    /** Only places, names and versions are taken from the sandbox. Digests and addresses are the registry's. */
    private static Resolution read(Map<String, Object> locked, Release subject, Catalog catalog) {
        SortedMap<String, Resolution.Placed> packages = new TreeMap<>();
        for (Map.Entry<String, Object> entry : locked.entrySet()) {
            String location = entry.getKey();
            if (location.isEmpty()) {
                continue;
            }
            Map<String, Object> fields = Values.object(entry.getValue());
            String name = Values.string(fields.getOrDefault("name", PackageNames.folderName(location)));
            String version = Values.string(fields.get("version"));
            boolean optional = Values.isTrue(fields.get("optional"));
            if (optional && version.isEmpty()) {
                // Some versions of npm keep a placeholder for an optional dependency that they could not find.
                continue;
            }
            Release release =
                    PackageNames.isLocation(location) && PackageNames.isName(name) && Versions.isExact(version)
                            ? catalog.release(name, version)
                            : null;
            if (release == null) {
                throw NpmRun.failure(subject, "npm put something at " + location + " that the registry does not list");
            }
            packages.put(
                    location,
                    new Resolution.Placed(release, optional, catalog.pinnedOutside(release), catalog.added(release)));
        }
        String location = PackageNames.child("", subject.name());
        Resolution.Placed top = packages.get(location);
        if (top == null || !top.release().equals(subject)) {
            throw NpmRun.failure(subject, "npm's lockfile does not list it; install npm 7 or later");
        }
        return new Resolution(location, packages);
    }

    private String key(Release subject, Map<String, Map<String, String>> added, Toolchain toolchain) {
        return Sha256.ofFields(List.of(
                        subject.label(),
                        String.valueOf(subject.integrity()),
                        new String(
                                Json.writeLine(List.of(Redaction.of("", "", subject.fields(), Map.of()), added)),
                                StandardCharsets.UTF_8),
                        registry.sources(),
                        String.valueOf(config.legacyPeerDependencies()),
                        freshness.before() == null
                                ? ""
                                : Long.toString(freshness.before().toEpochMilli()),
                        version(toolchain, "node"),
                        version(toolchain, "npm")))
                .hex();
    }

    private static String version(Toolchain toolchain, String name) {
        Tool tool = toolchain.tools().get(name);
        return tool == null ? "" : tool.version();
    }
}
