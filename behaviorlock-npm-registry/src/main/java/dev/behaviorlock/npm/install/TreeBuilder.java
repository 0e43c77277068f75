package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.npm.manifest.Disagreements;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.manifest.Specifiers;
import dev.behaviorlock.npm.resolve.Resolution;
import dev.behaviorlock.npm.tree.PackageNames;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Puts fetched tarballs at their places, with what they bundle and what static inspection says of them. */
final class TreeBuilder {
    private final SortedMap<String, TreePackage> packages = new TreeMap<>();
    private final Set<Notice> gaps = new LinkedHashSet<>();

    /**
     * Adds a package after those that it is nested in.
     *
     * @param resolved what the registry says of it; null for a lockfile's package, which npm installs without asking
     */
    void add(
            String location,
            String name,
            String version,
            Origin origin,
            boolean optional,
            Tarball tarball,
            Resolution.@Nullable Placed resolved) {
        // What is installed here replaces whatever an outer tarball had at this place.
        packages.subMap(location + "/", location + "0").clear();
        Manifest manifest = tarball.contents().manifest();
        SortedMap<String, String> external = manifest.externalSources();
        for (Map.Entry<String, String> missing :
                tarball.contents().missingFromBundle().entrySet()) {
            if (!Specifiers.isRegistry(missing.getValue())) {
                external.putIfAbsent(missing.getKey(), missing.getValue());
            }
        }
        SortedMap<String, String> disagreements = Disagreements.ofIdentity(name, version, manifest);
        if (resolved != null) {
            Manifest metadata = resolved.release().metadata();
            addMissing(external, metadata.externalSources());
            addMissing(external, resolved.pinnedOutside());
            if (origin == Origin.REGISTRY) {
                disagreements.putAll(Disagreements.between(metadata, manifest));
            }
            for (Map.Entry<String, String> source : external.entrySet()) {
                gap(NoticeKind.DEPENDENCY_OUTSIDE_REGISTRY.of(
                        name + "@" + version, source.getKey(), source.getValue()));
            }
        }
        packages.put(
                location,
                new TreePackage(
                        location, name, version, origin, optional, manifest, external, disagreements, tarball, ""));
        for (Map.Entry<String, Manifest> entry : tarball.contents().bundled().entrySet()) {
            Manifest bundled = entry.getValue();
            String place = location + "/" + entry.getKey();
            // Whatever a bundled package still needs from outside is counted as its owner's.
            packages.put(
                    place,
                    new TreePackage(
                            place,
                            PackageNames.isName(bundled.name()) ? bundled.name() : PackageNames.folderName(place),
                            bundled.version().isEmpty() ? "0.0.0" : bundled.version(),
                            Origin.BUNDLED,
                            optional,
                            bundled,
                            new TreeMap<>(),
                            new TreeMap<>(),
                            tarball,
                            entry.getKey()));
        }
    }

    /** Has pnpm's loading of a package that was added observed like an install script. */
    void loadAsPlugin(String location) {
        packages.computeIfPresent(
                location, (key, added) -> added.with(added.manifest().asPnpmPlugin()));
    }

    /** Gives a package that was added the scripts that Yarn runs for it. */
    void buildAsYarn(String location) {
        packages.computeIfPresent(
                location, (key, added) -> added.with(added.manifest().asYarnBuildsIt()));
    }

    void gap(Notice gap) {
        gaps.add(gap);
    }

    InstalledTree build(String subject) {
        return new InstalledTree(subject, packages, List.copyOf(gaps), List.of());
    }

    private static void addMissing(Map<String, String> into, Map<String, String> more) {
        for (Map.Entry<String, String> entry : more.entrySet()) {
            into.putIfAbsent(entry.getKey(), entry.getValue());
        }
    }
}
