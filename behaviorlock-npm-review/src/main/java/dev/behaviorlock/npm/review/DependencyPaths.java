package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.project.InstallSettings;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says why each package is in a project: by its shortest path from a direct dependency, one for production if any is. */
final class DependencyPaths {
    /** @param development null where no package.json lies beside the lockfile to tell */
    private record Step(
            LockNode node, @Nullable Step before, @Nullable Boolean development) {}

    private final Map<String, Step> reached = new HashMap<>();
    private final Set<LockNode> seen = new HashSet<>();

    /** The packages whose path begins at a dependency that the project declares. Only theirs is reported. */
    private final Set<String> declared;

    DependencyPaths(Lockfile lockfile) {
        List<Step> direct = Stream.concat(lockfile.projects().stream(), lockfile.nodes().stream())
                .filter(node -> node.entry().isOfProject())
                .flatMap(project -> directOf(project, lockfile.settings()))
                .toList();
        for (Boolean development : Arrays.asList(false, null, true)) {
            follow(direct.stream()
                    .filter(step -> Objects.equals(step.development(), development))
                    .toList());
        }
        declared = Set.copyOf(reached.keySet());
        // Where a lockfile does not say what the project asks for, it must be the packages that no other depends on.
        Set<LockNode> needed = lockfile.nodes().stream()
                .flatMap(node -> node.dependencies().values().stream())
                .collect(Collectors.toSet());
        follow(lockfile.nodes().stream()
                .filter(node -> !needed.contains(node))
                .map(node -> new Step(node, null, null))
                .toList());
    }

    private static Stream<Step> directOf(LockNode project, InstallSettings settings) {
        String directory = project.entry().address();
        Optional<Map<String, Object>> manifest = settings.manifest(directory.equals(".") ? "" : directory);
        return project.dependencies().entrySet().stream()
                .map(dependency -> new Step(
                        dependency.getValue(),
                        null,
                        manifest.map(fields -> isForDevelopment(dependency.getKey(), fields))
                                .orElse(null)));
    }

    private static boolean isForDevelopment(String name, Map<String, Object> manifest) {
        Predicate<String> lists = kind -> NpmJson.object(manifest.get(kind)).containsKey(name);
        return lists.test("devDependencies") && !lists.test("dependencies") && !lists.test("optionalDependencies");
    }

    /** A workspace's dependencies are direct ones, so no path leads through it. */
    private void follow(List<Step> starts) {
        Deque<Step> queue = new ArrayDeque<>(starts);
        while (!queue.isEmpty()) {
            Step step = queue.remove();
            if (!step.node().entry().isOfProject() && seen.add(step.node())) {
                reached.putIfAbsent(step.node().entry().id(), step);
                step.node()
                        .dependencies()
                        .values()
                        .forEach(next -> queue.add(new Step(next, step, step.development())));
            }
        }
    }

    /** Returns the packages on the path to a package, from the project's direct dependency to its own dependent. */
    List<LockNode> dependents(LockNode node) {
        Deque<LockNode> path = new ArrayDeque<>();
        Step last = reached.get(node.entry().id());
        for (Step step = last == null ? null : last.before(); step != null; step = step.before()) {
            path.addFirst(step.node());
        }
        return List.copyOf(path);
    }

    /** Returns a row that says why its package is in the project. */
    PackageChange explain(PackageChange row) {
        String id = row.name() + "@" + row.to().orElse("");
        Step last = reached.get(id);
        if (last == null || !declared.contains(id)) {
            return row;
        }
        List<String> path = Stream.concat(dependents(last.node()).stream(), Stream.of(last.node()))
                .map(node -> node.entry().name())
                .toList();
        return row.toBuilder()
                .dependencyPath(path)
                .development(last.development())
                .build();
    }
}
