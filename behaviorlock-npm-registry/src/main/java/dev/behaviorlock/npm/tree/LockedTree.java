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
 */
public record LockedTree(String subject, SortedMap<String, LockedPackage> packages, List<Notice> gaps) {
    public LockedTree {
        packages = Collections.unmodifiableSortedMap(new TreeMap<>(packages));
        gaps = List.copyOf(gaps);
    }
}
