package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tree.Platforms;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** {@code package-lock.json} and {@code npm-shrinkwrap.json}: packages by location, found as Node finds them. */
final class NpmLock {
    private static final String MODULES = "node_modules/";

    private final Entries entries;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Set<String> bundled = new HashSet<>();

    private NpmLock(Entries entries) {
        this.entries = entries;
    }

    /** Reads versions 2 and 3. The copy that version 2 keeps for npm 6 is not read. */
    static Collection<Node> packages(Field document, Entries entries) {
        NpmLock lock = new NpmLock(entries);
        Field packages = document.get("packages");
        for (Field field : packages.members()) {
            lock.add(field, packages);
        }
        lock.link("dependencies", true);
        lock.link("optionalDependencies", false);
        lock.link("peerDependencies", false);
        return lock.nodes.values();
    }

    /** Reads version 1 and the shrinkwraps before it. */
    static Collection<Node> nested(Field document, Entries entries) {
        NpmLock lock = new NpmLock(entries);
        lock.addNested(document, "", false);
        lock.link("requires", true);
        if (!document.has("lockfileVersion")) {
            // There was no "requires" then, and nesting was the only record of a dependency.
            lock.link("dependencies", false);
        }
        return lock.nodes.values();
    }

    private void add(Field field, Field packages) {
        String location = field.key();
        String resolved = field.get("resolved").textOrNull();
        int modules = lastModules(location);
        if (modules < 0 && resolved == null) {
            return;
        }
        String alias = Entries.name(
                location.substring(modules < 0 ? location.lastIndexOf('/') + 1 : modules + MODULES.length()), field);
        if (field.get("link").isTrue()) {
            put(location, field, Entries.project(alias, resolved == null ? "" : resolved));
        } else if (field.get("inBundle").isTrue() && isInsideBundler(location, packages)) {
            bundled.add(location);
        } else {
            String name = field.has("name") ? Entries.name(field.get("name").text(), field) : alias;
            Platforms platforms = Entries.platforms(field);
            boolean optional = field.get("optional").isTrue() && !platforms.isAny();
            put(location, field, entry(name, field).installed(platforms, optional));
        }
    }

    /** What the project itself bundles is marked in the same way, and is fetched like any other package. */
    private static boolean isInsideBundler(String location, Field packages) {
        for (String above = parent(location); lastModules(above) >= 0; above = parent(above)) {
            Field ancestor = packages.get(above);
            if (ancestor.has("bundleDependencies") || ancestor.has("bundledDependencies")) {
                return true;
            }
        }
        return false;
    }

    private void addNested(Field parent, String prefix, boolean inTarball) {
        for (Field field : parent.get("dependencies").members()) {
            String location = prefix + MODULES + Entries.name(field.key(), field);
            if (inTarball && field.get("bundled").isTrue() && !field.has("resolved")) {
                bundled.add(location);
                addNested(field, location + "/", true);
            } else {
                Entry entry = entry(field.key(), field);
                put(
                        location,
                        field,
                        entry.installed(Platforms.ANY, field.get("optional").isTrue()));
                addNested(field, location + "/", entry.origin() != Entry.Origin.PROJECT);
            }
        }
    }

    private Entry entry(String name, Field field) {
        Entries.Spec spec = new Entries.Spec(
                name, Objects.requireNonNullElse(field.get("version").textOrNull(), ""));
        if (spec.rest().startsWith("npm:")) {
            spec = Entries.split(spec.rest().substring("npm:".length()), field);
        }
        String resolved = field.get("resolved").textOrNull();
        // npm 5 and 6 wrote false for an address that they had lost.
        return entries.of(
                spec.name(),
                spec.rest(),
                "false".equals(resolved) ? null : resolved,
                field.get("integrity").textOrNull());
    }

    private void put(String location, Field field, Entry entry) {
        fields.put(location, field);
        nodes.put(location, new Node(entry, field.line()));
    }

    private void link(String kind, boolean required) {
        nodes.forEach((location, node) -> {
            Field field = Objects.requireNonNull(fields.get(location));
            for (Field dependency : field.get(kind).members()) {
                String found = find(location, dependency.key());
                if (!bundled.contains(found)) {
                    node.link(dependency, nodes.get(found), required);
                }
            }
        });
    }

    private String find(String from, String name) {
        for (String directory = from; !directory.isEmpty(); ) {
            String location = directory + "/" + MODULES + name;
            if (nodes.containsKey(location) || bundled.contains(location)) {
                return location;
            }
            directory = directory.substring(0, Math.max(0, directory.lastIndexOf('/')));
        }
        return MODULES + name;
    }

    private static int lastModules(String location) {
        int at = location.lastIndexOf("/" + MODULES);
        if (at >= 0) {
            return at + 1;
        }
        return location.startsWith(MODULES) ? 0 : -1;
    }

    private static String parent(String location) {
        return location.substring(0, Math.max(0, lastModules(location) - 1));
    }
}
