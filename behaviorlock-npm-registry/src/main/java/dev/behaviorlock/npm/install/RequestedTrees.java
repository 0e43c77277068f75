package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.resolve.Resolution;
import dev.behaviorlock.npm.resolve.Resolver;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Predicate;

/** Builds the tree of a package that is asked for by name, path or content, where no lockfile pins its dependencies. */
record RequestedTrees(Registry registry, Tarballs tarballs, Resolver resolver, Predicate<Platforms> fits) {
    private static final int MAX_ROUNDS = 5;

    /** The package that was asked for, whose tarball may still be on its way. */
    private record Subject(Release release, Origin origin, Future<Tarball> tarball) {}

    InstalledTree install(PackageRequest ref, Sandbox sandbox) {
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

    InstalledTree inspect(PackageRequest ref) {
        Subject subject = subject(ref);
        Resolution alone = Resolution.alone(subject.release());
        TreeBuilder tree = assemble(alone, subject);
        Manifest metadata = subject.release().metadata();
        int count = metadata.fetchedDependencies().size()
                - metadata.externalSources().size();
        if (count > 0) {
            tree.gap(NoticeKind.DEPENDENCIES_NOT_INSPECTED.of(subject.release().label(), count));
        }
        return tree.build(alone.subject());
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
            if (placed.optional() && !fits.test(placed.release().metadata().platforms())) {
                foreign.add(entry.getKey());
            }
        }
        Resolution resolution = foreign.isEmpty() ? all : all.without(foreign);
        TreeBuilder tree = assemble(resolution, subject);
        for (Map.Entry<String, Resolution.Placed> entry : resolution.packages().entrySet()) {
            for (String missing : all.unresolved(entry.getKey())) {
                tree.gap(NoticeKind.DEPENDENCY_UNRESOLVED.of(
                        entry.getValue().release().label(), missing));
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
}
