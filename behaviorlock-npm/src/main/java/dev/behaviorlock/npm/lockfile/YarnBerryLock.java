package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code yarn.lock} of Yarn 2 and later: entries by descriptor, with peers that it names but does not resolve. */
final class YarnBerryLock {
    private static final String METADATA = "__metadata";
    private static final Pattern BUILTIN = Pattern.compile("(~|optional!)?builtin<[\\w/-]+>");
    private static final Pattern CONDITION = Pattern.compile("(!?)(os|cpu|libc)=([\\w-]+)");

    private final Entries entries;
    private final String cacheKey;
    private final Map<String, Node> byDescriptor = new HashMap<>();
    private final Map<String, List<Node>> byName = new HashMap<>();
    private final Map<Field, Node> nodes = new LinkedHashMap<>();

    private YarnBerryLock(Entries entries, String cacheKey) {
        this.entries = entries;
        this.cacheKey = cacheKey;
    }

    static boolean wrote(Field document) {
        return document.has(METADATA);
    }

    static Collection<Node> read(Field document, Entries entries) {
        String cacheKey = document.get(METADATA).get("cacheKey").textOrNull();
        YarnBerryLock lock = new YarnBerryLock(entries, Objects.requireNonNullElse(cacheKey, ""));
        for (Field field : document.members()) {
            if (!field.key().equals(METADATA)) {
                lock.add(field);
            }
        }
        lock.nodes.forEach(lock::linkDependencies);
        lock.linkPeers();
        return lock.nodes.values();
    }

    private void add(Field field) {
        Entries.Spec locator = Entries.split(field.get("resolution").text(), field);
        Platforms platforms = platforms(field.get("conditions").textOrNull());
        Entry entry = entry(locator, field, 0).installed(platforms, !platforms.isAny());
        String checksum = field.get("checksum").textOrNull();
        if (checksum != null && !locator.rest().startsWith("patch:")) {
            entry = entry.withChecksum(checksum.contains("/") ? checksum : cacheKey + "/" + checksum);
        }
        Node node = new Node(entry, field.line());
        nodes.put(field, node);
        for (String listed : field.key().split(",", -1)) {
            String descriptor = listed.strip();
            if (byDescriptor.put(descriptor, node) != null) {
                throw field.error("repeats the descriptor " + Field.quote(descriptor));
            }
            byName.computeIfAbsent(Entries.split(descriptor, field).name(), name -> new ArrayList<>())
                    .add(node);
        }
    }

    /** A reference is {@code protocol:source#selector::parameters}. */
    private Entry entry(Entries.Spec locator, Field field, int depth) {
        String[] parts = locator.rest().split("::", 2);
        String reference = parts[0];
        String parameters = parts.length > 1 ? parts[1] : "";
        if (reference.startsWith("npm:")) {
            String version = reference.substring("npm:".length());
            return Versions.isExact(version)
                    ? entries.of(locator.name(), version, parameter(parameters, "__archiveUrl", field), null)
                    : Entries.external(locator.name(), "", reference, null);
        }
        int selector = reference.indexOf('#');
        if (reference.startsWith("patch:") && selector > 0 && depth < 4) {
            String source = decode(reference.substring("patch:".length(), selector), field);
            Entry patched = entry(Entries.split(source, field), field, depth + 1);
            String patch = decode(reference.substring(selector + 1), field);
            // Yarn's own compatibility patches are no change that the project made.
            return BUILTIN.matcher(patch).matches()
                    ? patched
                    : patched.patched(
                            patch + " " + Objects.requireNonNullElse(parameter(parameters, "hash", field), ""));
        }
        boolean file = reference.startsWith("file:") && selector > 0;
        return entries.of(
                locator.name(), field.get("version").text(), file ? reference.substring(0, selector) : reference, null);
    }

    private static @Nullable String parameter(String parameters, String name, Field field) {
        String found = null;
        for (String parameter : parameters.split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            if (pair.length == 2 && decode(pair[0], field).equals(name)) {
                if (found != null) {
                    throw field.error("gives " + name + " twice");
                }
                found = decode(pair[1], field);
            }
        }
        return found;
    }

    private static String decode(String text, Field field) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw field.error("has a broken percent escape");
        }
    }

    /** Reads {@code (os=a | os=b) & cpu=c}. Any other expression excludes no platform, so that it can hide nothing. */
    private static Platforms platforms(@Nullable String conditions) {
        if (conditions == null) {
            return Platforms.ANY;
        }
        Map<String, List<String>> lists = new HashMap<>();
        for (String group : conditions.split(" & ", -1)) {
            boolean enclosed = group.startsWith("(") && group.endsWith(")");
            String[] terms =
                    enclosed ? group.substring(1, group.length() - 1).split(" \\| ", -1) : new String[] {group};
            Set<String> keys = new HashSet<>();
            for (String term : terms) {
                Matcher condition = CONDITION.matcher(term);
                if (!condition.matches()
                        || (terms.length > 1 && !condition.group(1).isEmpty())) {
                    return Platforms.ANY;
                }
                keys.add(condition.group(2));
                lists.computeIfAbsent(condition.group(2), key -> new ArrayList<>())
                        .add(condition.group(1) + condition.group(3));
            }
            if (keys.size() > 1) {
                return Platforms.ANY;
            }
        }
        return new Platforms(
                lists.getOrDefault("os", List.of()),
                lists.getOrDefault("cpu", List.of()),
                lists.getOrDefault("libc", List.of()));
    }

    private void linkDependencies(Field field, Node node) {
        for (Field dependency : field.get("dependencies").members()) {
            String name = dependency.key();
            String range = dependency.text();
            // Yarn adds this to whatever may need building. Other package managers bring their own node-gyp.
            if (name.equals("node-gyp") && (range.equals("latest") || range.equals("npm:latest"))) {
                continue;
            }
            Node target = byDescriptor.get(name + "@" + range);
            if (target == null) {
                target = byDescriptor.get(name + "@npm:" + range);
            }
            if (target == null) {
                // The project's "resolutions", and paths, rewrite an entry's descriptor but not its dependents' ranges.
                target = Providers.highest(byName.getOrDefault(name, List.of()));
            }
            node.link(dependency, target, true);
        }
    }

    private void linkPeers() {
        Providers providers = new Providers(nodes.values());
        List<Runnable> links = new ArrayList<>();
        nodes.forEach((field, node) -> {
            for (Field peer : field.get("peerDependencies").members()) {
                if (!node.dependencies().containsKey(peer.key())) {
                    Node provider = providers.of(node, peer.key());
                    links.add(() -> node.link(peer, provider, false));
                }
            }
        });
        links.forEach(Runnable::run);
    }
}
