package dev.behaviorlock.npm.review;

import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds the packages of a lockfile that have install scripts. It reads their tarballs, since a lockfile can lie. */
public final class ScriptSearch implements AutoCloseable {
    private final Lockfile lockfile;
    private final Scheduler scheduler;
    private final PackageTrees trees;
    private final KnownUnobservable unobservable;
    private final SortedSet<String> skipped = new TreeSet<>();
    private final SortedMap<String, String> unread = new TreeMap<>();

    public ScriptSearch(PackageSession session, ProjectFiles project) {
        Observer observer = new LiveObserver(session);
        this.lockfile = project.read(session::isRegistryAddress);
        this.scheduler = new Scheduler(observer, Deadline.never());
        this.unobservable = new KnownUnobservable(session.settings().policy(), scheduler, Set.of());
        this.trees = new PackageTrees(lockfile, scheduler, unobservable);
    }

    public Lockfile lockfile() {
        return lockfile;
    }

    /**
     * Returns those with a wanted name, for every platform, each version once and in order.
     *
     * @param announced whether a {@code name@version} is returned even if its tarball has no script
     */
    public List<ScriptedPackage> find(Predicate<String> wanted, Predicate<String> announced) {
        List<LockNode> nodes = lockfile.nodes().stream()
                .filter(node -> node.entry().isFromRegistry()
                        && wanted.test(node.entry().name()))
                .sorted(Comparator.comparing((LockNode node) -> node.entry().name())
                        .thenComparing(node -> node.entry().version(), Versions::compare))
                .toList();
        nodes.forEach(scheduler::prefetch);
        Map<String, ScriptedPackage> found = new LinkedHashMap<>();
        for (LockNode node : nodes) {
            if (unobservable.absence(node).isPresent()) {
                skipped.add(node.entry().id());
                continue;
            }
            try {
                Map<String, String> scripts =
                        scheduler.facts(node).packages().get(0).scripts();
                if (!scripts.isEmpty() || announced.test(node.entry().id())) {
                    found.putIfAbsent(
                            node.entry().id(),
                            new ScriptedPackage(
                                    node.entry().name(),
                                    node.entry().version(),
                                    scripts,
                                    trees.otherPlatforms(node).map(Platforms::describe),
                                    () -> trees.of(node).locked()));
                }
            } catch (RuntimeException e) {
                unread.put(node.entry().id(), Scheduler.cause(e));
            }
        }
        return List.copyOf(found.values());
    }

    /** Returns why a tarball could not be read, by {@code name@version}. */
    public SortedMap<String, String> unread() {
        return Collections.unmodifiableSortedMap(unread);
    }

    /** Returns the versions that could not be read, as the policy expects. */
    public List<String> knownUnobservable() {
        return List.copyOf(skipped);
    }

    /** Returns the names of the packages from git or a URL, which are never fetched. */
    public List<String> external() {
        return lockfile.nodes().stream()
                .filter(node -> node.entry().origin() == LockEntry.Origin.EXTERNAL)
                .map(node -> node.entry().name())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        scheduler.close();
    }
}
