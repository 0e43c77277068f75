package dev.behaviorlock.npm.install;

import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.npm.manifest.Manifest;
import java.nio.file.Path;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One verified package at its place in a tree.
 *
 * @param location its directory relative to the project, such as {@code node_modules/a/node_modules/b}
 * @param name its resolved name, never an alias
 * @param optional whether npm would go on without it when its script fails
 * @param manifest the package.json in its tarball
 * @param externalSources what it takes from git, a URL or a path according to its tarball, the registry or its
 *     shrinkwrap, by name
 * @param disagreements how the registry's metadata differs from the tarball, by field
 * @param tarball the tarball that holds it, which for a bundled package is another's
 * @param pathInTarball empty unless it is bundled
 */
public record TreePackage(
        String location,
        String name,
        String version,
        Origin origin,
        boolean optional,
        Manifest manifest,
        SortedMap<String, String> externalSources,
        SortedMap<String, String> disagreements,
        Tarball tarball,
        String pathInTarball) {

    public TreePackage {
        externalSources = Collections.unmodifiableSortedMap(new TreeMap<>(externalSources));
        disagreements = Collections.unmodifiableSortedMap(new TreeMap<>(disagreements));
    }

    /** Returns it as a package manager installs it when its scripts are not approved. */
    public TreePackage withoutInstallScripts() {

        return new TreePackage(
                location,
                name,
                version,
                origin,
                optional,
                manifest.withoutInstallScripts(),
                externalSources,
                disagreements,
                tarball,
                pathInTarball);
    }

    /** Returns how other package managers read entries of its tarball differently. Those of a bundle count as its owner's. */
    public SortedMap<String, String> disputedEntries() {
        return origin == Origin.BUNDLED ? new TreeMap<>() : tarball.contents().disputed();
    }

    /** Returns the SHA-512 of the tarball that holds it, whichever digest it was verified with. */
    public String integrity() {
        return tarball.contents().integrity().toString();
    }

    /**
     * Returns its directory in the cache, which must not be changed. The first call extracts or verifies it. The
     * targets of its commands are executable. A bundled package lies inside its owner's directory.
     */
    public Path directory() {
        return FileNames.resolve(Futures.await(tarball.extraction()), pathInTarball);
    }
}
