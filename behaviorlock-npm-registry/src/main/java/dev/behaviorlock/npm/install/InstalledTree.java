package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.io.Sha256;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A subject with its dependencies, downloaded, verified and inspected.
 *
 * @param subject the subject's location
 * @param packages every package by its location, so that a package comes before those nested in it
 * @param gaps each thing that npm would have installed and that is not here
 * @param dependents see {@link dev.behaviorlock.npm.tree.LockedTree}
 */
public record InstalledTree(
        String subject, SortedMap<String, TreePackage> packages, List<Notice> gaps, List<TreePackage> dependents) {
    public InstalledTree {
        packages = Collections.unmodifiableSortedMap(new TreeMap<>(packages));
        gaps = List.copyOf(gaps);
        dependents = List.copyOf(dependents);
    }

    /** Returns this tree as one that the project reaches through these packages. */
    public InstalledTree below(List<TreePackage> others) {
        return new InstalledTree(subject, packages, gaps, others);
    }

    /** Returns the package that was asked for. */
    public TreePackage subjectPackage() {
        return Objects.requireNonNull(packages.get(subject));
    }

    /** Returns a digest of everything that this tree says: equal digests mean the same bytes in the same places. */
    public Digest lockDigest() {
        List<String> fields = new ArrayList<>(List.of(subject, Integer.toString(gaps.size())));
        gaps.forEach(gap -> fields.add(gap.toString()));
        for (TreePackage entry : packages.values()) {
            fields.addAll(List.of(
                    entry.location(),
                    entry.name(),
                    entry.version(),
                    entry.origin().id(),
                    entry.integrity(),
                    Boolean.toString(entry.optional()),
                    entry.externalSources().toString(),
                    entry.disagreements().toString()));
            if (!entry.manifest().script("pnpmfile").isEmpty()) {
                fields.add("pnpmfile");
            }
        }
        dependents.forEach(dependent -> fields.addAll(List.of(dependent.location(), dependent.integrity())));
        return Sha256.ofFields(fields);
    }

    /** Makes every {@link TreePackage#directory()} ready, in parallel. */
    public void extractAll() {
        for (TreePackage entry : packages.values()) {
            var unused = entry.tarball().extraction();
        }
        for (TreePackage entry : packages.values()) {
            entry.directory();
        }
    }
}
