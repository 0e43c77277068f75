package dev.behaviorlock.npm.resolve;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.registry.Freshness;
import dev.behaviorlock.npm.registry.Packument;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Versions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.Function;

/**
 * Turns a release into a tree of releases. npm decides the tree, inside the sandbox, and only when there is a choice.
 *
 * @param added further dependencies by name, for some releases by their label
 */
public record Resolver(Registry registry, Release subject, Map<String, Map<String, String>> added) {
    private static final String RESOLUTIONS = "resolutions-3";

    /** @param absent the names of which the registry said that it does not have them */
    private record Cached(Resolution resolution, List<String> absent, long cachedAt) {}

    /**
     * Returns the tree, from the cache while that is fresh.
     *
     * @param shrinkwraps gives the npm-shrinkwrap.json in a release's tarball, or no bytes
     */
    public Resolution resolve(Sandbox sandbox, Function<Release, byte[]> shrinkwraps, ProgressListener progress) {
        if (!subject.hasShrinkwrap() && Redaction.resolvableNames(subject).isEmpty() && added.isEmpty()) {
            return Resolution.alone(subject);
        }
        Freshness freshness = registry.freshness();
        Cached cached = registry.cache().read(RESOLUTIONS, key(sandbox.expectedToolchain()), Cached.class);
        if (cached != null
                && freshness.accepts(cached.cachedAt())
                && (freshness.offline() || areStillAbsent(cached.absent()))) {
            return cached.resolution();
        }
        progress.event(ProgressEvent.builder(ProgressEvent.Kind.RESOLVING)
                .about(subject.name(), subject.version())
                .message("resolving " + subject.label())
                .build());
        RedactedRegistry redacted = new RedactedRegistry(registry, subject, added, shrinkwraps);
        redacted.prefetch(Redaction.resolvableNames(subject));
        Relay relay = new Relay(redacted, freshness.before() != null);
        Toolchain toolchain = sandbox.toolchain();
        RunResult result = sandbox.run(NpmRun.request(
                toolchain, subject, relay, freshness.before(), registry.config().legacyPeerDependencies()));
        relay.requireNoFailure();
        Resolution resolution = read(NpmRun.packages(result, subject), redacted);
        registry.cache()
                .write(
                        RESOLUTIONS,
                        key(toolchain),
                        new Cached(resolution, redacted.absent(), freshness.stampOfDerived()));
        return resolution;
    }

    /** A 404 may pass, whatever date is pinned, so the registry is asked again for each name that got one. */
    private boolean areStillAbsent(List<String> names) {
        List<Future<Packument>> asked = names.stream().map(registry::packument).toList();
        return asked.stream().allMatch(list -> Registry.awaitIfKnown(list) == null);
    }

    /** Only places, names and versions are taken from the sandbox. Digests and addresses are the registry's. */
    private Resolution read(Map<String, Object> locked, RedactedRegistry redacted) {
        SortedMap<String, Resolution.Placed> packages = new TreeMap<>();
        for (Map.Entry<String, Object> entry : locked.entrySet()) {
            String location = entry.getKey();
            if (location.isEmpty()) {
                continue;
            }
            Map<String, Object> fields = NpmJson.object(entry.getValue());
            String name = NpmJson.string(fields.getOrDefault("name", PackageNames.folderName(location)));
            String version = NpmJson.string(fields, "version");
            boolean optional = NpmJson.isTrue(fields, "optional");
            if (optional && version.isEmpty()) {
                // Some versions of npm keep a placeholder for an optional dependency that they could not find.
                continue;
            }
            Release release =
                    PackageNames.isLocation(location) && PackageNames.isName(name) && Versions.isExact(version)
                            ? redacted.release(name, version)
                            : null;
            if (release == null) {
                throw NpmRun.failure(subject, "npm put something at " + location + " that the registry does not list");
            }
            packages.put(location, redacted.place(release, optional));
        }
        String location = PackageNames.child("", subject.name());
        Resolution.Placed top = packages.get(location);
        if (top == null || !top.release().equals(subject)) {
            throw NpmRun.failure(subject, "npm's lockfile does not list it; install npm 7 or later");
        }
        return new Resolution(location, packages);
    }

    private String key(Toolchain toolchain) {
        return Digest.of(Json.writeLine(List.of(
                        subject.label(),
                        String.valueOf(subject.integrity()),
                        Redaction.of("", "", subject.fields(), Map.of()),
                        added,
                        registry.sources(),
                        registry.config().legacyPeerDependencies(),
                        Optional.ofNullable(registry.freshness().before()).map(Instant::toEpochMilli),
                        Optional.ofNullable(toolchain.tools().get("node")).map(Tool::version),
                        Optional.ofNullable(toolchain.tools().get("npm")).map(Tool::version))))
                .hex();
    }
}
