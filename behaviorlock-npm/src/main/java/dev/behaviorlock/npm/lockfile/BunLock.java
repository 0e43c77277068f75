package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** {@code bun.lock}: packages by their path of names, such as {@code debug/ms}. */
final class BunLock {
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, Field> descriptions = new LinkedHashMap<>();
    private final Set<String> bundled = new HashSet<>();

    private BunLock() {}

    static Collection<Node> read(Field document, Entries entries) {
        Field version = document.get("lockfileVersion");
        if (!List.of("0", "1", "2").contains(version.text())) {
            throw version.error("is " + version.text() + ", and only bun's versions 0 to 2 are read");
        }
        BunLock lock = new BunLock();
        for (Field field : document.get("packages").members()) {
            lock.add(field, document.get("patchedDependencies"), entries);
        }
        lock.descriptions.forEach(lock::link);
        return lock.nodes.values();
    }

    /** A registry package is {@code [id, address, description, integrity]}; any other has no address. */
    private void add(Field field, Field patches, Entries entries) {
        List<Field> items = field.items();
        if (items.isEmpty()) {
            throw field.error("is empty");
        }
        String id = items.get(0).text();
        Entries.Spec spec = Entries.split(id, field);
        Field description = items.stream().filter(Field::isMapping).findFirst().orElse(null);
        if (description != null
                && description.get("bundled").isTrue()
                && !parent(field.key()).isEmpty()) {
            bundled.add(field.key());
            return;
        }
        Entry entry;
        if (Versions.isExact(spec.rest())) {
            if (items.size() < 4) {
                throw field.error("lacks its address, its description or its integrity");
            }
            String address = items.get(1).textOrNull();
            entry = entries.of(spec.name(), spec.rest(), address, items.get(3).textOrNull());
        } else if (spec.rest().equals("root:")) {
            entry = Entries.project(spec.name(), ".");
        } else {
            Field last = items.get(items.size() - 1);
            entry = entries.of(spec.name(), "", spec.rest(), last.isMapping() ? null : last.textOrNull());
        }
        if (description != null) {
            // bun installs for every libc, whatever the entry says.
            Platforms given = Entries.platforms(description);
            Platforms platforms = new Platforms(given.os(), given.cpu(), List.of());
            entry = entry.installed(platforms, !platforms.isAny());
            descriptions.put(field.key(), description);
        }
        String patch = Objects.requireNonNullElse(patches.get(id).textOrNull(), "");
        nodes.put(field.key(), new Node(entry.patched(patch), field.line()));
    }

    private void link(String path, Field description) {
        Node node = Objects.requireNonNull(nodes.get(path));
        for (String kind : List.of("dependencies", "optionalDependencies", "peerDependencies")) {
            for (Field dependency : description.get(kind).members()) {
                String found = find(path, dependency.key());
                if (!bundled.contains(found)) {
                    node.link(dependency, nodes.get(found), kind.equals("dependencies"));
                }
            }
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
