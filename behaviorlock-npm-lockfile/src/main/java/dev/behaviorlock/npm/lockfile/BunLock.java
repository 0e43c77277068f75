package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.lockfile.GraphBuilder.Wanted;
import dev.behaviorlock.npm.lockfile.UnmetDependency.Need;
import dev.behaviorlock.npm.project.Overrides.Selector;
import dev.behaviorlock.npm.syntax.ParsedValue;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** {@code bun.lock}: packages by their path of names, such as {@code debug/ms}. */
final class BunLock {
    private static final Set<String> DOCUMENT = GraphBuilder.names("""
            lockfileVersion configVersion workspaces packages patchedDependencies trustedDependencies overrides
            catalog catalogs
            """);
    private static final Set<String> DESCRIPTION = GraphBuilder.names("""
            name version dependencies devDependencies optionalDependencies peerDependencies optionalPeers os cpu libc
            bin binDir bundled hasInstallScript
            """);

    private final GraphBuilder graph;
    private final Map<String, LockNode> nodes = new LinkedHashMap<>();
    private final Map<String, ParsedValue> descriptions = new LinkedHashMap<>();
    private final Set<String> bundled = new HashSet<>();

    private BunLock(GraphBuilder graph) {
        this.graph = graph;
    }

    static Collection<LockNode> read(ParsedValue document, GraphBuilder graph) {
        ParsedValue version = document.get("lockfileVersion");
        if (!List.of("0", "1", "2").contains(version.text())) {
            throw version.error("is " + version.text() + ", and only bun's versions 0 to 2 are read");
        }
        LockNode project = LockNode.ofProject("", 1);
        graph.requireKnown(project, document, DOCUMENT);
        graph.keep(UnfollowedField.Kind.SETTING, project, document.get("trustedDependencies"));
        graph.requireOverrides(document.get("overrides"));
        graph.readPatches(document.get("patchedDependencies"));
        BunLock lock = new BunLock(graph);
        for (ParsedValue field : document.get("packages").members()) {
            lock.add(field, document.get("patchedDependencies"));
        }
        lock.descriptions.keySet().stream().sorted().forEach(lock::findBundled);
        lock.nodes.keySet().removeAll(lock.bundled);
        lock.descriptions.keySet().removeAll(lock.bundled);
        lock.descriptions.forEach(lock::link);
        lock.linkWorkspace(document.get("workspaces").get(""));
        document.get("workspaces").members().stream()
                .filter(workspace -> !workspace.key().isEmpty())
                .forEach(lock::linkWorkspace);
        graph.requireWorkspaces();
        return lock.nodes.values();
    }

    /** A registry package is {@code [id, address, description, integrity]}; any other has no address. */
    private void add(ParsedValue field, ParsedValue patches) {
        List<ParsedValue> items = field.items();
        if (items.isEmpty()) {
            throw field.error("is empty");
        }
        String id = items.get(0).text();
        Selector spec = EntryOrigins.split(id, field);
        ParsedValue description =
                items.stream().filter(ParsedValue::isMapping).findFirst().orElse(null);
        LockEntry entry;
        if (Versions.isExact(spec.range())) {
            if (items.size() < 4) {
                throw field.error("lacks its address, its description or its integrity");
            }
            String address = items.get(1).textOrNull();
            entry = graph.entries.of(
                    spec.name(), spec.range(), address, items.get(3).textOrNull());
        } else if (spec.range().equals("root:")) {
            entry = EntryOrigins.project(spec.name(), ".");
        } else {
            ParsedValue last = items.get(items.size() - 1);
            entry = graph.entries.of(spec.name(), "", spec.range(), last.isMapping() ? null : last.textOrNull());
        }
        if (description != null) {
            // bun installs for every libc, whatever the entry says.
            Platforms given = EntryOrigins.platforms(description);
            entry = entry.restrictedTo(new Platforms(given.os(), given.cpu(), List.of()), true);
        }
        LockNode node =
                new LockNode(entry.toBuilder().patch(patches.get(id).toString()).build(), field.line());
        nodes.put(field.key(), node);
        items.stream().skip(4).forEach(item -> graph.keepUnknown(node, item));
        if (description != null) {
            descriptions.put(field.key(), description);
            graph.requireKnown(node, description, DESCRIPTION);
            GraphBuilder.readCommands(node, description.get("bin"));
            if (description.has("binDir")) {
                node.commands.put(LockNode.EVERY_FILE, description.get("binDir").text());
            }
        }
    }

    /** bun marks what a package bundles, and lists what that needs as if it were installed too. */
    private void findBundled(String path) {
        String holder = parent(path);
        LockNode outer = nodes.get(holder);
        if (outer != null
                && Objects.requireNonNull(descriptions.get(path)).get("bundled").isTrue()
                && (bundled.contains(holder)
                        || graph.isBundled(
                                outer.entry(),
                                PackageNames.child("", path.substring(holder.length() + 1)),
                                Objects.requireNonNull(nodes.get(path)).entry()))) {
            bundled.add(path);
        }
    }

    private void link(String path, ParsedValue description) {
        LockNode node = Objects.requireNonNull(nodes.get(path));
        for (Wanted wanted :
                GraphBuilder.wanted(description, "peerDependencies", "dependencies", "optionalDependencies")) {
            String found = find(path, wanted.name());
            boolean settled = bundled.contains(found) || wanted.need() == Need.PEER;
            graph.link(node, settled ? new Wanted(wanted.name(), "", Need.NONE) : wanted, nodes.get(found));
        }
    }

    private void linkWorkspace(ParsedValue workspace) {
        LockNode project = graph.project(workspace.key(), workspace.line());
        graph.requireKnown(project, workspace, DESCRIPTION);
        String path = workspace.key().isEmpty() ? "" : workspace.get("name").toString();
        List<Wanted> declared = graph.wantedBy(workspace.key())
                .orElseGet(() ->
                        GraphBuilder.wanted(workspace, "devDependencies", "dependencies", "optionalDependencies"));
        for (Wanted wanted : declared) {
            graph.linkIfSatisfied(project, wanted, nodes.get(find(path, wanted.name())));
            Stream.of("optionalDependencies", "dependencies", "devDependencies", "peerDependencies")
                    .map(kind -> workspace.get(kind).get(wanted.name()))
                    .filter(ParsedValue::isText)
                    .findFirst()
                    .ifPresent(copy -> graph.requireSameTag(project, wanted, copy));
        }
    }

    private String find(String from, String name) {
        for (String above = from; !above.isEmpty(); above = parent(above)) {
            String path = above + "/" + name;
            if (nodes.containsKey(path) || bundled.contains(path)) {
                return path;
            }
        }
        return name;
    }

    private static String parent(String path) {
        String above = path.substring(0, Math.max(0, path.lastIndexOf('/')));
        int last = above.lastIndexOf('/');
        return above.startsWith("@", last + 1) ? above.substring(0, Math.max(0, last)) : above;
    }
}
