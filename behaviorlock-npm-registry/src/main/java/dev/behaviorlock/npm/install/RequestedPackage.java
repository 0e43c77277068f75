package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.resolve.Resolution;
import dev.behaviorlock.npm.resolve.Resolver;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;

/**
 * A package that is asked for by name, path or content, so that no lockfile pins its dependencies.
 *
 * @param tarball its own, which may still be on its way
 */
record RequestedPackage(Release release, Origin origin, Future<Tarball> tarball, TarballFetcher fetcher) {
    private static final int MAX_ROUNDS = 5;

    static RequestedPackage of(PackageRequest ref, TarballFetcher fetcher) {
        if (ref instanceof PackageRequest.Published published) {
            Release release = fetcher.registry().release(published.name(), published.version());
            return new RequestedPackage(release, Origin.REGISTRY, fetcher.fetch(release), fetcher);
        }
        if (ref instanceof PackageRequest.InMemory given) {
            return local(fetcher.local(given), given.label(), Origin.TARBALL, fetcher);
        }
        Path path = ((PackageRequest.Local) ref).path();
        Origin origin = Files.isDirectory(path) ? Origin.DIRECTORY : Origin.TARBALL;
        return local(fetcher.local(path), path.toString(), origin, fetcher);
    }

    private static RequestedPackage local(Tarball tarball, String label, Origin origin, TarballFetcher fetcher) {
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
        Release release = new Release(manifest.name(), version, fields);
        return new RequestedPackage(release, origin, CompletableFuture.completedFuture(tarball), fetcher);
    }

    InstalledTree inspect() {
        Resolution alone = Resolution.alone(release);
        TreeBuilder tree = fetch(alone);
        Manifest metadata = release.metadata();
        int count = metadata.fetchedDependencies().size()
                - metadata.externalSources().size();
        if (count > 0) {
            tree.gap(NoticeKind.DEPENDENCIES_NOT_INSPECTED.of(release.label(), count));
        }
        return tree.build(alone.subject());
    }

    InstalledTree install(Sandbox sandbox) {
        // What a bundle lacks shows only in its tarball, and what is fetched for it can have bundles again.
        Map<String, Map<String, String>> added = new TreeMap<>();
        for (int round = 0; round < MAX_ROUNDS; round++) {
            InstalledTree tree = resolveAndFetch(added, sandbox);
            if (!addMissingFromBundles(tree, added)) {
                return tree;
            }
        }
        throw new BehaviorLockException(
                FailureReason.UNRESOLVABLE,
                "cannot resolve the dependencies of " + release.label() + ": its incomplete bundles nest more than "
                        + MAX_ROUNDS + " deep; tell its maintainer");
    }

    private InstalledTree resolveAndFetch(Map<String, Map<String, String>> added, Sandbox sandbox) {
        Function<Release, byte[]> shrinkwraps =
                owner -> Futures.await(owner.equals(release) ? tarball : fetcher.fetch(owner))
                        .shrinkwrap();
        Resolution all =
                new Resolver(fetcher.registry(), release, added).resolve(sandbox, shrinkwraps, fetcher.progress());
        Resolution here =
                all.withoutOptional(platforms -> !platforms.isAny() && !runsOn(sandbox.expectedToolchain(), platforms));
        TreeBuilder tree = fetch(here);
        here.packages()
                .forEach((location, placed) -> all.unresolved(location)
                        .forEach(missing -> tree.gap(NoticeKind.DEPENDENCY_UNRESOLVED.of(
                                placed.release().label(), missing))));
        return tree.build(here.subject());
    }

    private static boolean runsOn(Toolchain toolchain, Platforms platforms) {
        return platforms.allow(toolchain.architecture(), toolchain.libc());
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

    private TreeBuilder fetch(Resolution resolution) {
        Map<String, Future<Tarball>> pending = new HashMap<>(Map.of(resolution.subject(), tarball));
        resolution
                .packages()
                .forEach((location, placed) ->
                        pending.computeIfAbsent(location, key -> fetcher.fetch(placed.release())));
        TreeBuilder tree = new TreeBuilder();
        resolution.packages().forEach((location, placed) -> {
            Origin from = location.equals(resolution.subject()) ? origin : Origin.REGISTRY;
            tree.add(location, placed, from, Futures.await(Objects.requireNonNull(pending.get(location))));
        });
        return tree;
    }
}
