package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.lockfile.GraphBuilder.Wanted;
import dev.behaviorlock.npm.lockfile.UnmetDependency.Need;
import dev.behaviorlock.npm.manifest.NpmJson;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Holds the lockfile to the package.json of each directory that the project depends on through {@code file:} or {@code
 * portal:}. Package managers read that file again at every install.
 */
final class DirectoryPackages {
    static void require(GraphBuilder graph, Collection<LockNode> nodes) {
        Set<String> seen = new HashSet<>(graph.knownDirectories);
        Deque<String> queue = new ArrayDeque<>(new TreeSet<>(seen));
        while (!queue.isEmpty()) {
            String from = queue.remove();
            for (Wanted wanted : graph.wantedBy(from).orElse(List.of())) {
                if (wanted.specifier().matches("(?s)(file:|portal:|\\.\\.?/).*")) {
                    String directory = resolve(from, wanted.specifier().replaceFirst("^(file|portal):", ""));
                    if (graph.settings.manifest(directory).isPresent() && seen.add(directory)) {
                        check(graph, nodes, wanted.name(), directory);
                        queue.add(directory);
                    }
                }
            }
        }
    }

    private static void check(GraphBuilder graph, Collection<LockNode> nodes, String alias, String directory) {
        Map<String, Object> manifest = graph.settings.manifest(directory).orElseThrow();
        List<String> names = List.of(alias, NpmJson.string(manifest, "name"));
        List<LockNode> entries = nodes.stream()
                .filter(node -> node.entry().isOfProject()
                        && names.contains(node.entry().name()))
                .toList();
        LockNode owner = LockNode.ofProject(directory, 1);
        for (String kind : List.of("dependencies", "optionalDependencies")) {
            NpmJson.stringFields(manifest, kind).forEach((name, written) -> {
                LockNode locked = entries.stream()
                        .map(entry -> entry.dependencies().get(name))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
                // What an entry lists without a target was judged with that entry.
                boolean judged = locked == null && entries.stream().anyMatch(entry -> entry.listed.contains(name));
                if (!judged && !EntryOrigins.isDirectory(written)) {
                    graph.linkIfSatisfied(
                            owner, new Wanted(name, graph.settings.specifier(name, written), Need.of(kind)), locked);
                }
            });
        }
        if (!owner.unmet.isEmpty()) {
            graph.projects.add(owner);
        }
    }

    /** A path that leaves the project keeps its {@code ..}, and so names no file. */
    private static String resolve(String from, String path) {
        List<String> segments = new ArrayList<>();
        for (String segment : (from + "/" + path).split("/", -1)) {
            if (segment.equals("..") && !segments.isEmpty() && !segments.contains("..")) {
                segments.remove(segments.size() - 1);
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return String.join("/", segments);
    }
}
