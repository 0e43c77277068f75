package dev.behaviorlock.npm.resolve;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.manifest.Specifiers;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.tree.PackageNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What npm may see of a manifest: nothing that would make it run, clone, read or download anything. */
final class Redaction {
    private static final List<String> COPIED =
            List.of("peerDependenciesMeta", "os", "cpu", "libc", "engines", "deprecated");

    /** Whether a registry can answer for this dependency. */
    private static boolean isResolvable(String name, String specifier) {
        return PackageNames.isName(name) && Specifiers.isRegistry(specifier);
    }

    /** Returns the names that the registry is asked for when a release's dependencies are resolved. */
    static List<String> resolvableNames(Release release) {
        return release.metadata().fetchedDependencies().entrySet().stream()
                .filter(entry -> isResolvable(entry.getKey(), entry.getValue()))
                .map(entry -> Specifiers.target(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** The added dependencies are offered as optional ones, so that one which cannot be had is only a gap. */
    static Map<String, Object> of(String name, String version, Map<String, Object> fields, Map<String, String> added) {
        Manifest manifest = new Manifest(fields);
        Map<String, Object> redacted = Json.object("name", name, "version", version);
        COPIED.forEach(key -> redacted.computeIfAbsent(key, fields::get));
        // A bundled dependency comes with the tarball, which npm would otherwise download to look inside.
        Set<String> bundled = manifest.bundledNames();
        put(redacted, "dependencies", manifest.dependencies(), bundled);
        Map<String, String> optional = manifest.optionalDependencies();
        for (Map.Entry<String, String> entry : added.entrySet()) {
            if (!manifest.fetchedDependencies().containsKey(entry.getKey())) {
                optional.put(entry.getKey(), entry.getValue());
            }
        }
        put(redacted, "optionalDependencies", optional, bundled);
        put(redacted, "peerDependencies", manifest.peerDependencies(), bundled);
        put(redacted, "acceptDependencies", NpmJson.stringFields(fields, "acceptDependencies"), bundled);
        return redacted;
    }

    private static void put(Map<String, Object> into, String section, Map<String, String> all, Set<String> bundled) {
        Map<String, String> kept = new LinkedHashMap<>(all);
        kept.entrySet()
                .removeIf(entry -> bundled.contains(entry.getKey()) || !isResolvable(entry.getKey(), entry.getValue()));
        if (!kept.isEmpty()) {
            into.put(section, kept);
        }
    }
}
