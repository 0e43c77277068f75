package dev.behaviorlock.npm.resolve;

import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.manifest.Specifiers;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Platforms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Where npm would put which release, for every platform.
 *
 * @param subject the subject's location
 * @param packages every package by its location, the subject included
 */
public record Resolution(String subject, SortedMap<String, Placed> packages) {

    /**
     * One release at its place.
     *
     * @param pinnedOutside what its npm-shrinkwrap.json takes from outside the registry, by name
     * @param added what was resolved for its bundled packages, by name
     */
    public record Placed(
            Release release, boolean optional, Map<String, String> pinnedOutside, Map<String, String> added) {
        Map<String, String> needs() {
            Map<String, String> needs = new TreeMap<>(added);
            needs.putAll(release.metadata().fetchedDependencies());
            return needs;
        }
    }

    /** Returns the resolution of a subject by itself. */
    public static Resolution alone(Release subject) {
        String location = PackageNames.child("", subject.name());
        return new Resolution(
                location, new TreeMap<>(Map.of(location, new Placed(subject, false, Map.of(), Map.of()))));
    }

    /** Returns each dependency of a package that the registry should have had and npm left out, as name@range. */
    public List<String> unresolved(String location) {
        Placed placed = Objects.requireNonNull(packages.get(location));
        Manifest metadata = placed.release().metadata();
        List<String> missing = new ArrayList<>();
        for (Map.Entry<String, String> needed : placed.needs().entrySet()) {
            String name = needed.getKey();
            if (PackageNames.lookUp(location, name, packages.keySet()::contains).isEmpty()
                    && Specifiers.isRegistry(needed.getValue())
                    && !metadata.peerDependencies().containsKey(name)
                    && !placed.pinnedOutside().containsKey(name)) {
                missing.add(name + "@" + needed.getValue());
            }
        }
        return missing;
    }

    /** Returns this without the optional packages of some platforms, and without the optional ones that only they needed. */
    public Resolution withoutOptional(Predicate<Platforms> isForeign) {
        SortedMap<String, Placed> optional = new TreeMap<>(packages);
        optional.values().removeIf(placed -> !placed.optional());
        SortedMap<String, Placed> foreign = new TreeMap<>(optional);
        foreign.values()
                .removeIf(placed -> !isForeign.test(placed.release().metadata().platforms()));
        if (foreign.isEmpty()) {
            return this;
        }
        optional.keySet().retainAll(reach(foreign.keySet(), Set.of()));
        SortedMap<String, Placed> kept = new TreeMap<>(packages);
        List<String> roots = packages.keySet().stream()
                .filter(location -> !optional.containsKey(location))
                .toList();
        kept.keySet().retainAll(reach(roots, foreign.keySet()));
        return new Resolution(subject, kept);
    }

    private Set<String> reach(Collection<String> roots, Set<String> blocked) {
        Set<String> reached = new HashSet<>();
        Deque<String> waiting = new ArrayDeque<>(roots);
        while (!waiting.isEmpty()) {
            String location = waiting.remove();
            Placed placed = packages.get(location);
            if (placed != null && !blocked.contains(location) && reached.add(location)) {
                for (String name : placed.needs().keySet()) {
                    PackageNames.lookUp(location, name, packages.keySet()::contains)
                            .ifPresent(waiting::add);
                }
            }
        }
        return reached;
    }
}
