package dev.behaviorlock.npm.review;

import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.Platforms;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Finds the packages of a lockfile that have install scripts. It reads their tarballs, since a lockfile can lie. */
public final class ScriptSearch implements AutoCloseable {
    private final Lockfile lockfile;
    private final Scheduler scheduler;
    private final PackageTrees trees;
    private final KnownUnobservable unobservable;
    private final SortedSet<String> skipped = new TreeSet<>();
    private final SortedMap<String, String> unread = new TreeMap<>();

    public ScriptSearch(PackageSession session, ProjectFiles project) {

        this.lockfile = project.read(session::isRegistryAddress);
        this.scheduler = new Scheduler(new LiveObserver(session), Deadline.never());
        this.unobservable = new KnownUnobservable(session.settings().policy(), scheduler, Set.of());
        this.trees = new PackageTrees(lockfile, scheduler, unobservable);
    }

    public Lockfile lockfile() {
        return lockfile;
    }

    /**
     * Returns those with a wanted name, for every platform, each version once and in order.
     *
     * @param announced each {@code name@version} that is returned even if its tarball has no script
     */
    public List<ScriptedPackage> find(Predicate<String> wanted, Set<String> announced) {
        List<LockNode> nodes = lockfile.published().stream()
                .filter(node -> wanted.test(node.entry().name()))
                .sorted(Comparator.comparing(LockNode::entry, LockEntry.BY_RELEASE))
                .toList();
        nodes.forEach(scheduler::prefetch);
        Map<String, ScriptedPackage> found = new LinkedHashMap<>();
        for (LockNode node : nodes) {
            LockEntry entry = node.entry();
            if (unobservable.absence(node).isPresent()) {
                skipped.add(entry.id());
                continue;
            }
            try {
                Map<String, String> scripts =
                        scheduler.facts(node).packages().get(0).scripts();
                if (!scripts.isEmpty() || announced.contains(entry.id())) {
                    Optional<String> platform = trees.otherPlatforms(node).map(Platforms::describe);
                    Supplier<LockedTree> tree = () -> trees.of(node).locked();
                    found.putIfAbsent(
                            entry.id(), new ScriptedPackage(entry.name(), entry.version(), scripts, platform, tree));
                }
            } catch (RuntimeException e) {
                unread.put(entry.id(), Scheduler.cause(e));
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
