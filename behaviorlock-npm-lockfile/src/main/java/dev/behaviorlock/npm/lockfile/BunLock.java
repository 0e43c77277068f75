package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.lockfile.Reading.Wanted;
import dev.behaviorlock.npm.lockfile.UnmetDependency.Need;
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
    private static final Set<String> DOCUMENT = Reading.names("""
            lockfileVersion configVersion workspaces packages patchedDependencies trustedDependencies overrides
            catalog catalogs
            """);
    private static final Set<String> DESCRIPTION = Reading.names("""
            name version dependencies devDependencies optionalDependencies peerDependencies optionalPeers os cpu libc
            bin binDir bundled hasInstallScript
            """);

    private final Reading reading;
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, Field> descriptions = new LinkedHashMap<>();
    private final Set<String> bundled = new HashSet<>();

    private BunLock(Reading reading) {
        this.reading = reading;
    }

    static Collection<Node> read(Field document, Reading reading) {
        Field version = document.get("lockfileVersion");
        if (!List.of("0", "1", "2").contains(version.text())) {
            throw version.error("is " + version.text() + ", and only bun's versions 0 to 2 are read");
        }
        Node project = Node.ofProject("", 1);
        reading.requireKnown(project, document, DOCUMENT);
        reading.keep(UnfollowedField.Kind.SETTING, project, document.get("trustedDependencies"));
        reading.requireOverrides(document.get("overrides"));
        reading.readPatches(document.get("patchedDependencies"));
        BunLock lock = new BunLock(reading);
        for (Field field : document.get("packages").members()) {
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
        reading.requireWorkspaces();
        return lock.nodes.values();
    }

    /** A registry package is {@code [id, address, description, integrity]}; any other has no address. */
    private void add(Field field, Field patches) {
        List<Field> items = field.items();
        if (items.isEmpty()) {
            throw field.error("is empty");
        }
        String id = items.get(0).text();
        Entries.Spec spec = Entries.split(id, field);
        Field description = items.stream().filter(Field::isMapping).findFirst().orElse(null);
        Entry entry;
        if (Versions.isExact(spec.rest())) {
            if (items.size() < 4) {
                throw field.error("lacks its address, its description or its integrity");
            }
            String address = items.get(1).textOrNull();
            entry = reading.entries.of(
                    spec.name(), spec.rest(), address, items.get(3).textOrNull());
        } else if (spec.rest().equals("root:")) {
            entry = Entries.project(spec.name(), ".");
        } else {
            Field last = items.get(items.size() - 1);
            entry = reading.entries.of(spec.name(), "", spec.rest(), last.isMapping() ? null : last.textOrNull());
        }
        if (description != null) {
            // bun installs for every libc, whatever the entry says.
            Platforms given = Entries.platforms(description);
            Platforms platforms = new Platforms(given.os(), given.cpu(), List.of());
            entry = entry.installed(platforms, !platforms.isAny());
        }
        Node node = new Node(entry.patched(patches.get(id).toString()), field.line());
        nodes.put(field.key(), node);
        items.stream().skip(4).forEach(item -> reading.keep(UnfollowedField.Kind.UNKNOWN, node, item));
        if (description != null) {
            descriptions.put(field.key(), description);
            reading.requireKnown(node, description, DESCRIPTION);
            Reading.readCommands(node, description.get("bin"));
            if (description.has("binDir")) {
                node.commands.put(Node.EVERY_FILE, description.get("binDir").text());
            }
        }
    }

    /** bun marks what a package bundles, and lists what that needs as if it were installed too. */
    private void findBundled(String path) {
        String holder = parent(path);
        Node outer = nodes.get(holder);
        if (outer != null
                && Objects.requireNonNull(descriptions.get(path)).get("bundled").isTrue()
                && (bundled.contains(holder)
                        || reading.isBundled(
                                outer.entry(),
                                PackageNames.child("", path.substring(holder.length() + 1)),
                                Objects.requireNonNull(nodes.get(path)).entry()))) {
            bundled.add(path);
        }
    }

    private void link(String path, Field description) {
        Node node = Objects.requireNonNull(nodes.get(path));
        for (Wanted wanted : Reading.wanted(description, "peerDependencies", "dependencies", "optionalDependencies")) {
            String found = find(path, wanted.name());
            boolean settled = bundled.contains(found) || wanted.need() == Need.PEER;
            reading.link(node, settled ? new Wanted(wanted.name(), "", Need.NONE) : wanted, nodes.get(found));
        }
    }

    private void linkWorkspace(Field workspace) {
        Node project = reading.project(workspace.key(), workspace.line());
        reading.requireKnown(project, workspace, DESCRIPTION);
        String path = workspace.key().isEmpty() ? "" : workspace.get("name").toString();
        List<Wanted> declared = reading.wantedBy(workspace.key())
                .orElseGet(() -> Reading.wanted(workspace, "devDependencies", "dependencies", "optionalDependencies"));
        for (Wanted wanted : declared) {
            reading.linkIfSatisfied(project, wanted, nodes.get(find(path, wanted.name())));
            Stream.of("optionalDependencies", "dependencies", "devDependencies", "peerDependencies")
                    .map(kind -> workspace.get(kind).get(wanted.name()))
                    .filter(Field::isText)
                    .findFirst()
                    .ifPresent(copy -> reading.requireSameTag(project, wanted, copy));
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
