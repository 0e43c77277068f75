package dev.behaviorlock.npm.tree;

import dev.behaviorlock.api.Notice;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A subject and its dependencies, laid out as npm would. Bundled packages are not listed: they come with their tarball.
 *
 * @param subject the subject's location, such as {@code node_modules/esbuild}
 * @param packages every package by its location relative to the project, the subject included
 * @param gaps each dependency that was left out, such as one from git
 * @param dependents the packages through which the project depends on the subject, its direct dependency first. An install
 *     script may look for them, so each gets its package.json and nothing else
 */
public record LockedTree(
        String subject, SortedMap<String, LockedPackage> packages, List<Notice> gaps, List<LockedPackage> dependents) {
    public LockedTree {
        packages = Collections.unmodifiableSortedMap(new TreeMap<>(packages));
        gaps = List.copyOf(gaps);
        dependents = List.copyOf(dependents);
    }

    /** A tree on whose subject the project depends directly. */
    public LockedTree(String subject, SortedMap<String, LockedPackage> packages, List<Notice> gaps) {
        this(subject, packages, gaps, List.of());
    }
}
