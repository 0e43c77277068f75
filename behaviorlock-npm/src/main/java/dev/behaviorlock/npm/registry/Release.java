package dev.behaviorlock.npm.registry;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.behaviorlock.npm.manifest.Json;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.tarball.Integrity;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a registry says about one version, cut down to what resolving, fetching and comparing need.
 *
 * @param name the name that was asked for, whatever the fields claim
 */
public record Release(String name, String version, Map<String, Object> fields) {
    private static final Set<String> KEPT = Set.of(
            "name",
            "version",
            "dependencies",
            "optionalDependencies",
            "peerDependencies",
            "peerDependenciesMeta",
            "acceptDependencies",
            "bundleDependencies",
            "bundledDependencies",
            "os",
            "cpu",
            "libc",
            "engines",
            "deprecated",
            "bin",
            "hasInstallScript",
            "_hasShrinkwrap");
    private static final Set<String> DIST = Set.of("tarball", "integrity", "shasum");
    private static final Set<String> SCRIPTS = Set.copyOf(Manifest.INSTALL_EVENTS);

    /** Returns the metadata as a manifest. Scripts that run are never taken from it. */
    public Manifest metadata() {
        return new Manifest(fields, Set.of());
    }

    /** Returns the tarball's integrity, or null when the registry gives none that can be checked. */
    public @Nullable Integrity integrity() {
        String integrity = dist("integrity");
        return integrity.isEmpty() ? Integrity.ofShasum(dist("shasum")) : Integrity.parse(integrity);
    }

    /** Returns the tarball's address as the registry gives it, or nothing. */
    public String tarball() {
        return dist("tarball");
    }

    /** Returns {@code name@version}. */
    public String label() {
        return name + "@" + version;
    }

    private String dist(String key) {
        return Json.string(Json.object(fields.get("dist")).get(key));
    }

    /** Reads the object at the parser's current token. */
    static Map<String, Object> readFields(JsonParser parser) throws IOException {
        return read(parser, KEPT, true);
    }

    private static Map<String, Object> read(JsonParser parser, Set<String> kept, boolean top) throws IOException {
        Map<String, Object> fields = new LinkedHashMap<>();
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            parser.skipChildren();
            return fields;
        }
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            if (kept.contains(key)) {
                fields.put(key, Json.read(parser));
            } else if (top && (key.equals("dist") || key.equals("scripts"))) {
                fields.put(key, read(parser, key.equals("dist") ? DIST : SCRIPTS, false));
            } else {
                parser.skipChildren();
            }
        }
        return fields;
    }
}
