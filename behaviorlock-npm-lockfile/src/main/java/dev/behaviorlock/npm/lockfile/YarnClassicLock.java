package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.lockfile.GraphBuilder.Wanted;
import dev.behaviorlock.npm.lockfile.UnmetDependency.Need;
import dev.behaviorlock.npm.project.Overrides.Selector;
import dev.behaviorlock.npm.syntax.ParsedValue;
import dev.behaviorlock.npm.syntax.YarnSyntax;
import dev.behaviorlock.npm.tarball.Integrity;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Yarn 1's {@code yarn.lock}: entries by the {@code name@range} patterns that they satisfy. */
final class YarnClassicLock {
    private static final Pattern WITH_SHA1 = Pattern.compile("(https?://[^#]*)#([0-9a-f]{40})");

    private static final Set<String> ENTRY =
            GraphBuilder.names("name version uid resolved integrity dependencies optionalDependencies");

    private final GraphBuilder graph;
    private final Map<String, LockNode> byPattern = new HashMap<>();
    private final Map<String, String> workspaces = new HashMap<>();

    /** Yarn looks such a pattern up in the registry again, whatever version its entry gives. */
    private final Set<LockNode> withoutAddress = new HashSet<>();

    private YarnClassicLock(GraphBuilder graph) {
        this.graph = graph;
    }

    static Collection<LockNode> read(ParsedValue document, GraphBuilder graph) {
        YarnClassicLock lock = new YarnClassicLock(graph);
        Map<LockNode, ParsedValue> fields = new LinkedHashMap<>();
        document.members().forEach(field -> fields.put(lock.add(field), field));
        List<String> directories = new ArrayList<>(List.of(""));
        for (String directory : graph.settings.workspaces()) {
            lock.workspaces.put(graph.settings.field(directory, "name"), directory);
            directories.add(directory);
        }
        fields.forEach((node, field) -> GraphBuilder.wanted(field, "dependencies", "optionalDependencies")
                .forEach(wanted -> lock.link(node, wanted)));
        for (String directory : directories) {
            LockNode project = graph.project(directory, 1);
            graph.wantedBy(directory).orElse(List.of()).forEach(wanted -> lock.link(project, wanted));
        }
        return fields.keySet();
    }

    private LockNode add(ParsedValue field) {
        List<String> patterns = List.of(field.key().split(YarnSyntax.SEPARATOR, -1));
        LockNode node =
                new LockNode(entry(field, patterns).toBuilder().optional(true).build(), field.line());
        for (String pattern : patterns) {
            if (byPattern.put(pattern, node) != null) {
                throw field.error("repeats the pattern " + ParsedValue.quote(pattern));
            }
        }
        if (node.entry().isFromRegistry() && !field.has("resolved")) {
            withoutAddress.add(node);
        }
        graph.requireKnown(node, field, ENTRY);
        // Yarn installs the package under this name, in place of any other that has it.
        String name = field.get("name").toString();
        if (!name.equals(node.entry().name())
                && patterns.stream().noneMatch(pattern -> pattern.startsWith(name + "@"))) {
            graph.keepUnknown(node, field.get("name"));
        }
        // This names the directory in Yarn's cache, which could then hold another package.
        if (node.entry().isFromRegistry() && !field.get("uid").toString().matches("[0-9a-f]*")) {
            graph.keepUnknown(node, field.get("uid"));
        }
        return node;
    }

    private void link(LockNode node, Wanted declared) {
        LockNode own = byPattern.get(declared.name() + "@" + declared.specifier());
        String range = node.entry().isOfProject()
                ? declared.specifier()
                : graph.override(node, declared, own).orElse(declared.specifier());
        Wanted wanted = new Wanted(declared.name(), range, declared.need());
        LockNode target = byPattern.get(wanted.name() + "@" + range);
        String workspace = workspaces.get(wanted.name());
        if (target == null
                && ((workspace != null && graph.isMetByDirectory(range, workspace))
                        || EntryOrigins.isDirectory(range.startsWith(".") ? "file:" + range : range))) {
            // Yarn keeps no entry for a workspace, and writes the path of a directory relative to the project.
            graph.link(node, wanted.with(Need.NONE), own);
        } else if (withoutAddress.contains(target) && !Versions.isExact(SpecifierMatch.range(range))) {
            graph.link(node, wanted, null);
        } else {
            graph.linkIfSatisfied(node, wanted, target);
        }
    }

    private LockEntry entry(ParsedValue field, List<String> patterns) {
        Selector spec = EntryOrigins.split(patterns.get(0), field);
        for (String pattern : patterns) {
            String range = EntryOrigins.split(pattern, field).range();
            if (range.startsWith("npm:")) {
                spec = EntryOrigins.split(range.substring("npm:".length()), field);
            }
        }
        String resolved = field.get("resolved").textOrNull();
        String integrity = field.get("integrity").textOrNull();
        if (resolved == null && (spec.range().contains(":") || spec.range().contains("/"))) {
            resolved = spec.range().startsWith(".") || spec.range().startsWith("/")
                    ? "file:" + spec.range()
                    : spec.range();
        }
        Matcher hashed = WITH_SHA1.matcher(resolved == null ? "" : resolved);
        // After a repository's address the same forty digits are a commit.
        if (hashed.matches() && !hashed.group(1).endsWith(".git")) {
            resolved = hashed.group(1);
            integrity = integrity == null ? String.valueOf(Integrity.ofShasum(hashed.group(2))) : integrity;
        }
        return graph.entries.of(spec.name(), field.get("version").text(), resolved, integrity);
    }
}
