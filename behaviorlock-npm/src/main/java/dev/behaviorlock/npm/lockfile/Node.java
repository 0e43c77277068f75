package dev.behaviorlock.npm.lockfile;

import java.util.Collections;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A package with its resolved dependencies. One version can be several nodes, as when its peers differ. */
public final class Node {
    private final Entry entry;
    private final int line;
    private final SortedMap<String, Node> dependencies = new TreeMap<>();
    private final SortedSet<String> unpinned = new TreeSet<>();

    Node(Entry entry, int line) {
        this.entry = entry;
        this.line = line;
    }

    public Entry entry() {
        return entry;
    }

    public int line() {
        return line;
    }

    /** Returns what each name that it may load stands for, peers included and bundled packages not. */
    public SortedMap<String, Node> dependencies() {
        return Collections.unmodifiableSortedMap(dependencies);
    }

    /** Returns the names that it requires and for which the lockfile has no entry. */
    public SortedSet<String> unpinned() {
        return Collections.unmodifiableSortedSet(unpinned);
    }

    void link(String name, Node target) {
        dependencies.put(name, target);
    }

    void link(Field dependency, @Nullable Node target, boolean required) {
        String name = Entries.name(dependency.key(), dependency);
        if (target != null) {
            link(name, target);
        } else if (required) {
            unpinned.add(name);
        }
    }

    @Override
    public String toString() {
        return entry.id();
    }
}
