package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.review.LockfileConcern.Effect;
import dev.behaviorlock.npm.tree.Platforms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a lockfile's entry to its tarball, where the package manager would take the lockfile's word. */
final class EntryCheck {
    /** Managers write rare platforms in ways of their own, so only these are compared. */
    private static final List<String> SYSTEMS = List.of("linux", "darwin", "win32");

    private static final List<String> PROCESSORS = List.of("x64", "arm64");

    private final Lockfile lockfile;
    private final InstallPlatform host;
    private final Set<String> names;

    EntryCheck(Lockfile lockfile, InstallPlatform host) {
        this.lockfile = lockfile;
        this.host = host;
        this.names = lockfile.nodes().stream()
                .flatMap(node -> Stream.concat(Stream.of(node.entry().name()), node.dependencies().keySet().stream()))
                .collect(Collectors.toSet());
    }

    /** Whether an entry says nothing that an earlier one of the same bytes did not. */
    static boolean isCovered(LockNode node, LockNode earlier) {
        Platforms platforms = node.entry().platforms();
        return node.listed().containsAll(earlier.listed())
                && earlier.commands().entrySet().containsAll(node.commands().entrySet())
                && (platforms.isAny() || platforms.equals(earlier.entry().platforms()))
                && (!node.followsShrinkwrap() || earlier.followsShrinkwrap());
    }

    List<LockfileConcern> of(LockNode node, TarballFacts facts) {
        List<LockfileConcern> concerns = new ArrayList<>();
        commands(node, facts.packages().get(0).bins(), concerns);
        platforms(node, facts, concerns);
        dependencies(node, facts, concerns);
        if (node.followsShrinkwrap() && !facts.shrinkwrap().isEmpty()) {
            concerns.addAll(new ShrinkwrapCheck(lockfile, node).of(facts));
        }
        return concerns;
    }

    private static void commands(LockNode node, Map<String, String> declared, List<LockfileConcern> concerns) {
        node.commands().forEach((name, file) -> {
            boolean agrees = name.equals(LockNode.EVERY_FILE)
                    ? holdsAll(file, declared.values())
                    : file.equals(declared.get(name));
            if (!agrees) {
                concerns.add(new LockfileConcern(
                        node,
                        Effect.PROVIDE,
                        name.equals(LockNode.EVERY_FILE) ? "binDir" : "bin." + name,
                        "the lockfile links " + file + ", and the tarball " + declared.getOrDefault(name, "does not")));
            }
        });
    }

    private static boolean holdsAll(String directory, Collection<String> files) {
        String plain = directory.replaceFirst("^\\.(/|$)", "").replaceFirst("/+$", "");
        return !files.isEmpty()
                && files.stream()
                        .allMatch(file -> plain.isEmpty() ? !file.contains("/") : file.startsWith(plain + "/"));
    }

    /** A lockfile that names no platform only has a package installed and observed where it need not be. */
    private void platforms(LockNode node, TarballFacts facts, List<LockfileConcern> concerns) {
        Platforms declared = facts.platforms();
        Platforms locked = node.entry().platforms();
        boolean hidden = host.leavesOut(node.entry()) && host.isIn(declared);
        boolean matters = facts.hasScript()
                || (SYSTEMS.stream().anyMatch(system -> Platforms.allows(locked.os(), system))
                        && PROCESSORS.stream().anyMatch(processor -> Platforms.allows(locked.cpu(), processor)));
        if (hidden || differ(locked.os(), declared.os(), SYSTEMS) || differ(locked.cpu(), declared.cpu(), PROCESSORS)) {
            concerns.add(new LockfileConcern(
                    node,
                    (hidden && matters) ? Effect.EXCLUDE : Effect.DIFFER,
                    "platforms",
                    "the lockfile says " + locked.describe() + ", and the tarball " + declared.describe()));
        }
    }

    private static boolean differ(List<String> locked, List<String> declared, List<String> values) {
        return !locked.isEmpty()
                && values.stream()
                        .anyMatch(value -> Platforms.allows(locked, value) != Platforms.allows(declared, value));
    }

    /** A package that an entry does not list is missing from its observed tree, while in a real install Node may well find it. */
    private void dependencies(LockNode node, TarballFacts facts, List<LockfileConcern> concerns) {
        boolean complete = lockfile.format().recordsPeers();
        Set<String> declared = new TreeSet<>(facts.dependencies());
        declared.addAll(facts.optionalDependencies());
        declared.addAll(complete ? facts.peers() : List.of());
        declared.removeAll(node.listed());
        declared.removeAll(facts.bundled());
        declared.remove(node.entry().name());
        for (String name : declared) {
            boolean required = facts.dependencies().contains(name);
            // With the older formats a package manager may ask the registry what a package needs.
            boolean installed = names.contains(name) || (required && !complete);
            if ((installed || required)
                    && lockfile.settings().overrides().possible(name).stream().noneMatch("-"::equals)) {
                concerns.add(new LockfileConcern(
                        node,
                        installed ? Effect.OMIT : Effect.DIFFER,
                        "dependencies." + name,
                        "the tarball has this dependency, and the lockfile's entry does not"));
            }
        }
    }
}
