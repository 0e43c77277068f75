package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tree.Platforms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One document of {@code pnpm-lock.yaml}. Version 6 has one table; version 9 keeps dependencies in a second. */
final class PnpmLock {
    private static final Pattern PATCH = Pattern.compile("\\(patch_hash=([^()]*)\\)");
    private static final List<String> KINDS = List.of("dependencies", "optionalDependencies", "devDependencies");

    private final Entries entries;
    private final boolean version6;
    private final Map<String, Node> nodes = new LinkedHashMap<>();

    private PnpmLock(Entries entries, boolean version6) {
        this.entries = entries;
        this.version6 = version6;
    }

    static Collection<Node> read(Field document, Entries entries) {
        Field version = document.get("lockfileVersion");
        if (!version.text().matches("[69](\\.\\d+)?")) {
            throw version.error("is " + version.text() + ", and only versions 6 and 9 (pnpm 8 and later) are read");
        }
        PnpmLock lock = new PnpmLock(entries, version.text().startsWith("6"));
        lock.read(document);
        return lock.nodes.values();
    }

    private void read(Field document) {
        Field packages = document.get("packages");
        Field snapshots = version6 ? packages : document.get("snapshots");
        Set<String> described = new HashSet<>();
        for (Field snapshot : snapshots.members()) {
            Field description = version6 ? snapshot : packages.get(withoutSuffix(snapshot.key()));
            if (description.isAbsent()) {
                throw snapshot.error("has no entry under \"packages\"");
            }
            described.add(description.key());
            nodes.put(snapshot.key(), new Node(entry(description, snapshot), description.line()));
        }
        for (Field description : packages.members()) {
            if (!described.contains(description.key())) {
                throw description.error("has no entry under \"snapshots\"");
            }
        }
        for (Field snapshot : snapshots.members()) {
            Node node = Objects.requireNonNull(nodes.get(snapshot.key()));
            for (String kind : KINDS) {
                for (Field dependency : snapshot.get(kind).members()) {
                    node.link(dependency, target(dependency, dependency.text()), true);
                }
            }
        }
        checkImporter(document);
        document.get("importers").members().forEach(this::checkImporter);
    }

    /** YAML that is cut short is still YAML, and would read as packages that were removed. */
    private void checkImporter(Field importer) {
        for (String kind : KINDS) {
            for (Field dependency : importer.get(kind).members()) {
                target(dependency, dependency.get("version").text());
            }
        }
    }

    private Entry entry(Field description, Field snapshot) {
        String id = withoutSuffix(description.key());
        Entries.Spec spec = description.has("name") && version6
                ? new Entries.Spec(Entries.name(description.get("name").text(), description), "")
                : Entries.split(version6 && id.startsWith("/") ? id.substring(1) : id, description);
        String version = Objects.requireNonNullElse(description.get("version").textOrNull(), spec.rest());
        Platforms platforms = Entries.platforms(description);
        Matcher patch = PATCH.matcher(snapshot.key())
                .region(withoutSuffix(snapshot.key()).length(), snapshot.key().length());
        return source(spec.name(), version, description.get("resolution"))
                .installed(platforms, snapshot.get("optional").isTrue() && !platforms.isAny())
                .patched(patch.lookingAt() ? patch.group(1) : "");
    }

    private Entry source(String name, String version, Field resolution) {
        if (!resolution.isMapping()) {
            throw resolution.error("is missing");
        }
        String type = resolution.get("type").textOrNull();
        String tarball = resolution.get("tarball").textOrNull();
        String integrity = resolution.get("integrity").textOrNull();
        if (type == null) {
            boolean relative =
                    tarball != null && !tarball.contains(":") && Entries.hasRegistryShape(name, version, "/" + tarball);
            return entries.of(name, version, relative && integrity != null ? null : tarball, integrity);
        }
        return switch (type) {
            case "directory" ->
                Entries.project(name, resolution.get("directory").text());
            case "git" -> {
                String repository = resolution.get("repo").text();
                String prefix = repository.startsWith("git") ? "" : "git+";
                String path = resolution.has("path")
                        ? "&path:" + resolution.get("path").text()
                        : "";
                String commit = resolution.get("commit").text();
                yield Entries.external(name, version, prefix + repository + "#" + commit + path, null);
            }
            default -> Entries.external(name, version, type + ":" + String.join(" ", addresses(resolution)), integrity);
        };
    }

    /** A runtime such as Node itself is pinned as a download for each platform. */
    private static List<String> addresses(Field resolution) {
        List<String> addresses = new ArrayList<>(resolution.get("url").texts());
        if (resolution.has("variants")) {
            for (Field variant : resolution.get("variants").items()) {
                addresses.addAll(addresses(variant.get("resolution")));
            }
        }
        return addresses;
    }

    private Node target(Field dependency, String reference) {
        String name = Entries.name(dependency.key(), dependency);
        if (reference.startsWith("link:")) {
            return new Node(Entries.project(name, reference.substring("link:".length())), dependency.line());
        }
        Node node = nodes.get((version6 ? "/" : "") + name + "@" + reference);
        if (node == null) {
            node = nodes.get(reference);
        }
        if (node == null) {
            throw dependency.error("refers to " + Field.quote(reference) + ", which has no entry");
        }
        return node;
    }

    /** Removes the patch and the peers, as in {@code a@1(b@2(c@3))(d@4)}. */
    private static String withoutSuffix(String key) {
        int end = key.length();
        int depth = 0;
        for (int at = key.length() - 1; at >= 0 && (depth > 0 || key.charAt(at) == ')'); at--) {
            if (key.charAt(at) == ')') {
                depth++;
            } else if (key.charAt(at) == '(' && --depth == 0) {
                end = at;
            }
        }
        return key.substring(0, end);
    }
}
