package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.npm.manifest.Disagreements;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.manifest.Specifiers;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.resolve.Resolution;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.PackageNames;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Puts fetched tarballs at their places, with what they bundle and what static inspection says of them. A package must be
 * added after those that it is nested in.
 */
final class TreeBuilder {
    private final SortedMap<String, TreePackage> packages = new TreeMap<>();
    private final Set<Notice> gaps = new LinkedHashSet<>();

    /** Adds a lockfile's package, which npm installs without asking the registry about it. */
    void add(String location, LockedPackage pinned, Tarball tarball) {
        Manifest own = tarball.contents().manifest();
        // pnpm's loading of a plugin is observed like an install script.
        Manifest manifest = pinned.plugin() ? own.asPnpmPlugin() : pinned.ofYarn() ? own.asYarnBuildsIt() : own;
        SortedMap<String, String> external = externalSources(tarball);
        SortedMap<String, String> disagreements = Disagreements.ofIdentity(pinned.name(), pinned.version(), own);
        put(new TreePackage(
                location,
                pinned.name(),
                pinned.version(),
                Origin.REGISTRY,
                false,
                manifest,
                external,
                disagreements,
                tarball,
                ""));
    }

    /** Adds a package that was resolved, and holds its tarball to what the registry says of it. */
    void add(String location, Resolution.Placed placed, Origin origin, Tarball tarball) {
        Release release = placed.release();
        Manifest manifest = tarball.contents().manifest();
        SortedMap<String, String> external = new TreeMap<>(placed.pinnedOutside());
        external.putAll(release.metadata().externalSources());
        external.putAll(externalSources(tarball));
        external.forEach(
                (name, source) -> gap(NoticeKind.DEPENDENCY_OUTSIDE_REGISTRY.of(release.label(), name, source)));
        SortedMap<String, String> disagreements = Disagreements.ofIdentity(release.name(), release.version(), manifest);
        if (origin == Origin.REGISTRY) {
            disagreements.putAll(Disagreements.between(release.metadata(), manifest));
        }
        put(new TreePackage(
                location,
                release.name(),
                release.version(),
                origin,
                placed.optional(),
                manifest,
                external,
                disagreements,
                tarball,
                ""));
    }

    /** Whatever a bundled package still needs from outside the registry is counted as its owner's. */
    private static SortedMap<String, String> externalSources(Tarball tarball) {
        SortedMap<String, String> external = tarball.contents().missingFromBundle();
        external.values().removeIf(Specifiers::isRegistry);
        external.putAll(tarball.contents().manifest().externalSources());
        return external;
    }

    private void put(TreePackage owner) {
        // What is installed here replaces whatever an outer tarball had at this place.
        packages.subMap(owner.location() + "/", owner.location() + "0").clear();
        packages.put(owner.location(), owner);
        owner.tarball().contents().bundled().forEach((path, manifest) -> {
            String location = owner.location() + "/" + path;
            String name = PackageNames.isName(manifest.name()) ? manifest.name() : PackageNames.folderName(location);
            String version = manifest.version().isEmpty() ? "0.0.0" : manifest.version();
            SortedMap<String, String> none = new TreeMap<>();
            boolean optional = owner.optional();
            TreePackage inner = new TreePackage(
                    location, name, version, Origin.BUNDLED, optional, manifest, none, none, owner.tarball(), path);
            packages.put(location, inner);
        });
    }

    void gap(Notice gap) {
        gaps.add(gap);
    }

    InstalledTree build(String subject) {
        return new InstalledTree(subject, packages, List.copyOf(gaps), List.of());
    }
}
