package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.lockfile.TreeLayout;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.Platforms;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Makes the trees of one lockfile's packages, completing from their tarballs what its format leaves out. */
record PackageTrees(Lockfile lockfile, Scheduler scheduler, KnownUnobservable unobservable, DependencyPaths paths) {
    /** A package with all that it depends on, laid out and as the nodes of the lockfile. */
    record Tree(LockedTree locked, Set<LockNode> nodes) {}

    PackageTrees(Lockfile lockfile, Scheduler scheduler, KnownUnobservable unobservable) {
        this(lockfile, scheduler, unobservable, new DependencyPaths(lockfile));
    }

    /** Returns the platforms of a registry package if the package manager does not install it on this one. */
    Optional<Platforms> otherPlatforms(LockNode node) {
        LockEntry entry = node.entry();
        if (lockfile.format().recordsPlatforms() || !entry.optional()) {
            return scheduler.host().leavesOut(entry) ? Optional.of(entry.platforms()) : Optional.empty();
        }
        // The package managers that wrote these formats know nothing of "libc".
        Platforms declared = scheduler.facts(node).platforms();
        Platforms heeded = new Platforms(declared.os(), declared.cpu(), List.of());
        return scheduler.host().isIn(heeded) ? Optional.empty() : Optional.of(heeded);
    }

    /**
     * Where the lockfile has no platforms, the tarball's word does not keep a script from running: {@code npm ci} of npm 6
     * does not ask, later ones ask the registry's metadata, and Yarn 1 ignores a value that is no list.
     */
    boolean mayRunScriptOnAnyPlatform(LockNode node) {
        return !lockfile.format().recordsPlatforms()
                && scheduler.generation() == ReviewGeneration.CURRENT
                && scheduler.facts(node).hasScript();
    }

    /** Returns a package without its dependencies, which is all that is needed when it has no script to run. */
    Tree alone(LockNode subject) {
        return new Tree(TreeLayout.of(subject, node -> new TreeMap<>()), Set.of(subject));
    }

    /** Returns what the project has of a package that a tree of this subject lacks, if that can be put in a tree. */
    Optional<LockNode> elsewhereInProject(LockNode subject, String name) {
        return lockfile.provider(subject, name)
                .filter(found -> found.entry().isFromRegistry()
                        && unobservable.absence(found).isEmpty()
                        && otherPlatforms(found).isEmpty());
    }

    Tree of(LockNode subject) {
        return of(subject, Map.of());
    }

    /** @param undeclared further packages, by the names under which the tree is to have them */
    Tree of(LockNode subject, Map<String, LockNode> undeclared) {
        Map<LockNode, SortedMap<String, LockNode>> dependencies = new LinkedHashMap<>();
        prefetch(subject);
        SortedSet<Notice> gaps = new TreeSet<>();
        LockNode.reachable(List.of(subject), node -> {
            if (!node.entry().isFromRegistry()) {
                return List.of();
            }
            SortedMap<String, LockNode> installed = installedDependencies(node, gaps);
            installed.putAll(node.equals(subject) ? undeclared : Map.of());
            dependencies.put(node, installed);
            return installed.values();
        });
        LockedTree tree = TreeLayout.of(subject, node -> Objects.requireNonNull(dependencies.get(node)));
        gaps.addAll(tree.gaps());
        return new Tree(
                new LockedTree(tree.subject(), tree.packages(), List.copyOf(gaps), dependents(subject)),
                dependencies.keySet());
    }

    /**
     * An install script may ask which package brought it into the project, and do nothing if none did. The path is followed
     * upwards for as long as its packages can be fetched and have different names.
     */
    private List<LockedPackage> dependents(LockNode subject) {
        if (scheduler.generation() != ReviewGeneration.CURRENT
                || !scheduler.facts(subject).hasScript()) {
            return List.of();
        }
        List<LockNode> path = paths.dependents(subject);
        Set<String> names = new HashSet<>(Set.of(subject.entry().name()));
        int first = path.size();
        while (first > 0 && names.add(path.get(first - 1).entry().name()) && canFetch(path.get(first - 1))) {
            first--;
        }
        return path.stream().skip(first).map(node -> node.entry().locked()).toList();
    }

    private boolean canFetch(LockNode node) {
        return node.entry().isFromRegistry()
                && Futures.unlessItFails(() -> scheduler.facts(node)).isPresent();
    }

    private void prefetch(LockNode subject) {
        Predicate<LockNode> fetched = scheduler.host()::fetches;
        Set<LockNode> needed = LockNode.reachable(
                List.of(subject),
                node -> fetched.test(node) ? node.dependencies().values() : List.of());
        needed.stream().filter(fetched).forEach(scheduler::prefetch);
    }

    private SortedMap<String, LockNode> installedDependencies(LockNode node, Set<Notice> gaps) {
        TarballFacts facts = scheduler.facts(node);
        SortedMap<String, LockNode> installed = new TreeMap<>(node.dependencies());
        installed.keySet().removeIf(name -> facts.bundled().contains(name) && !node.replacesBundled(name));
        if (!lockfile.format().recordsPeers()) {
            for (String peer : facts.peers()) {
                // Only a name that the lockfile has, and has checked, can become a directory.
                if (!installed.containsKey(peer) && !facts.bundled().contains(peer)) {
                    lockfile.provider(node, peer).ifPresent(provider -> installed.put(peer, provider));
                }
            }
        }
        installed.values().removeIf(target -> {
            Optional<Notice> absence = unobservable.absence(target);
            absence.ifPresent(gaps::add);
            return absence.isPresent()
                    || (target.entry().isFromRegistry()
                            && otherPlatforms(target).isPresent());
        });
        return installed;
    }
}
