package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tarball.Integrity;
import dev.behaviorlock.npm.tree.Platforms;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Yarn 1's {@code yarn.lock}: entries by the {@code name@range} patterns that they satisfy. */
final class YarnClassicLock {
    private static final Pattern WITH_SHA1 = Pattern.compile("(https?://[^#]*)#([0-9a-f]{40})");

    private YarnClassicLock() {}

    static Collection<Node> read(Field document, Entries entries) {
        Map<String, Node> byPattern = new HashMap<>();
        Map<Field, Node> nodes = new LinkedHashMap<>();
        for (Field field : document.members()) {
            List<String> patterns = List.of(field.key().split(YarnSyntax.SEPARATOR, -1));
            Node node = new Node(entry(field, patterns, entries).installed(Platforms.ANY, true), field.line());
            nodes.put(field, node);
            for (String pattern : patterns) {
                if (byPattern.put(pattern, node) != null) {
                    throw field.error("repeats the pattern " + Field.quote(pattern));
                }
            }
        }
        nodes.forEach((field, node) -> {
            for (String kind : List.of("dependencies", "optionalDependencies")) {
                for (Field dependency : field.get(kind).members()) {
                    Node target = byPattern.get(dependency.key() + "@" + dependency.text());
                    node.link(dependency, target, kind.equals("dependencies"));
                }
            }
        });
        return nodes.values();
    }

    private static Entry entry(Field field, List<String> patterns, Entries entries) {
        Entries.Spec spec = Entries.split(patterns.get(0), field);
        for (String pattern : patterns) {
            String range = Entries.split(pattern, field).rest();
            if (range.startsWith("npm:")) {
                spec = Entries.split(range.substring("npm:".length()), field);
            }
        }
        String resolved = field.get("resolved").textOrNull();
        String integrity = field.get("integrity").textOrNull();
        if (resolved == null && (spec.rest().contains(":") || spec.rest().contains("/"))) {
            resolved = spec.rest().startsWith(".") || spec.rest().startsWith("/") ? "file:" + spec.rest() : spec.rest();
        }
        Matcher hashed = WITH_SHA1.matcher(resolved == null ? "" : resolved);
        // After a repository's address the same forty digits are a commit.
        if (hashed.matches() && !hashed.group(1).endsWith(".git")) {
            resolved = hashed.group(1);
            integrity = integrity == null ? String.valueOf(Integrity.ofShasum(hashed.group(2))) : integrity;
        }
        return entries.of(spec.name(), field.get("version").text(), resolved, integrity);
    }
}
