package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tree.PackageNames;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A package with its resolved dependencies. One version can be several nodes, as when its peers differ. */
public final class LockNode {
    /** The name under which reports list what belongs to the project itself. No package can have it. */
    public static final String PROJECT = "(this project)";

    /** Stands for the names of the commands in a directory of which every file is one. */
    public static final String EVERY_FILE = "/";

    private final int line;
    private final SortedMap<String, LockNode> dependencies = new TreeMap<>();
    private LockEntry entry;

    // The readers fill these in.
    final Set<String> listed = new TreeSet<>();
    final Set<String> required = new HashSet<>();
    final Set<String> nested = new HashSet<>();
    final Set<UnmetDependency> unmet = new LinkedHashSet<>();
    final SortedMap<String, String> commands = new TreeMap<>();
    final SortedMap<String, List<LockNode>> alternatives = new TreeMap<>();
    boolean followsShrinkwrap;

    LockNode(LockEntry entry, int line) {
        this.entry = entry;
        this.line = line;
    }

    /** Returns a node for the project, or for one of its directories. */
    public static LockNode ofProject(String directory, int line) {
        return new LockNode(EntryOrigins.ownDirectory(PROJECT, directory.isEmpty() ? "." : directory), line);
    }

    /** Returns a node whose version is the range that a dependency without an entry is asked for with. */
    public static LockNode ofUnmet(UnmetDependency unmet) {
        return new LockNode(EntryOrigins.registry(unmet.name(), unmet.specifier(), "", ""), 1);
    }

    /** Returns a node for the package that a {@code packageManager} field names. Its version may be a range. */
    public static LockNode ofPackageManager(String written) {
        int sign = written.indexOf('@', 1);
        String name = sign > 0 && PackageNames.isName(written.substring(0, sign)) ? written.substring(0, sign) : "";
        String source = name.isEmpty() ? written : written.substring(sign + 1).strip();
        if (name.isEmpty() || source.contains(":") || source.contains("/")) {
            return new LockNode(EntryOrigins.external(name.isEmpty() ? "packageManager" : name, "", source, null), 1);
        }
        // A digest after the version can only make Corepack refuse the download, never choose other code.
        String version = source.split("\\+", -1)[0].replaceFirst("^[=v]+", "");
        // The package "yarn" ends with version 1.
        boolean berry = name.equals("yarn") && version.matches("\\D*([2-9]|[1-9]\\d).*");
        return new LockNode(EntryOrigins.registry(berry ? "@yarnpkg/cli-dist" : name, version, "", ""), 1);
    }

    public LockEntry entry() {
        return entry;
    }

    public int line() {
        return line;
    }

    /** Returns what each name that it may load stands for, peers included and bundled packages not. */
    public SortedMap<String, LockNode> dependencies() {
        return Collections.unmodifiableSortedMap(dependencies);
    }

    /** Returns the names that it requires and for which the lockfile has no entry. */
    public SortedSet<String> unpinned() {
        return unmet.stream()
                .filter(dependency -> dependency.need() == UnmetDependency.Need.REQUIRED
                        && dependency.locked().isEmpty())
                .map(UnmetDependency::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public Set<UnmetDependency> unmet() {
        return Collections.unmodifiableSet(unmet);
    }

    /** Returns the names that its entry gives as dependencies of any kind, whether or not they are installed. */
    public Set<String> listed() {
        return Collections.unmodifiableSet(listed);
    }

    /** Returns the commands that the package manager links on the lockfile's word, each with its file. */
    public SortedMap<String, String> commands() {
        return Collections.unmodifiableSortedMap(commands);
    }

    /** Whether npm up to version 11 installs what an npm-shrinkwrap.json in its tarball pins. */
    public boolean followsShrinkwrap() {
        return followsShrinkwrap;
    }

    /** Whether a dependency is installed inside this package, over any copy that its tarball holds. */
    public boolean replacesBundled(String name) {
        return nested.contains(name);
    }

    /** Returns, for each name that the lockfile does not pair with one package, the others that it may stand for. */
    public SortedMap<String, List<LockNode>> alternatives() {
        return Collections.unmodifiableSortedMap(alternatives);
    }

    /** Returns all that its entry says, without where its dependencies lead. */
    public List<Object> claims() {
        return List.of(entry, listed, unmet, commands, followsShrinkwrap);
    }

    void link(String name, LockNode target) {
        dependencies.put(name, target);
    }

    /** Links the likeliest of the candidates, which is the first, and remembers the others. */
    void link(String name, List<LockNode> candidates) {
        if (!candidates.isEmpty()) {
            link(name, candidates.get(0));
        }
        if (candidates.size() > 1) {
            alternatives.put(name, candidates.subList(1, candidates.size()));
        }
    }

    List<LockNode> requiredDependencies() {
        return required.stream()
                .map(name -> Objects.requireNonNull(dependencies.get(name)))
                .toList();
    }

    void change(UnaryOperator<LockEntry.Builder> change) {
        entry = change.apply(entry.toBuilder()).build();
    }

    /** Returns some nodes and all that they lead to, the nearest first. */
    public static Set<LockNode> reachable(Collection<LockNode> starts, Function<LockNode, Collection<LockNode>> next) {
        Set<LockNode> seen = new LinkedHashSet<>(starts);
        for (Deque<LockNode> queue = new ArrayDeque<>(seen); !queue.isEmpty(); ) {
            next.apply(queue.remove()).stream().filter(seen::add).forEach(queue::add);
        }
        return seen;
    }

    /** Returns a copy that has another package under one name. */
    LockNode pairedWith(String name, LockNode target) {
        LockNode copy = new LockNode(entry, line);
        copy.dependencies.putAll(dependencies);
        copy.listed.addAll(listed);
        copy.unmet.addAll(unmet);
        copy.commands.putAll(commands);
        copy.followsShrinkwrap = followsShrinkwrap;
        copy.link(name, target);
        return copy;
    }

    @Override
    public String toString() {
        return entry.id();
    }
}
