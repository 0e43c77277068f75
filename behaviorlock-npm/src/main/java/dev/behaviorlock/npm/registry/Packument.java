package dev.behaviorlock.npm.registry;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.behaviorlock.npm.manifest.Json;
import dev.behaviorlock.npm.tree.Versions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A registry's list of a package's releases, with its {@code versions}, {@code dist-tags} and {@code time}. */
public record Packument(String name, Map<String, Object> document) {

    /** Returns the fields of each release by its version. */
    public Map<String, Object> releases() {
        return Json.object(document.get("versions"));
    }

    /** Returns one release, or null. */
    public @Nullable Release release(String version) {
        Object fields = releases().get(version);
        return fields == null ? null : new Release(name, version, Json.object(fields));
    }

    /** Returns the versions from lowest to highest. */
    public List<String> versions() {
        List<String> versions = new ArrayList<>(releases().keySet());
        versions.sort(Versions::compare);
        return versions;
    }

    /** Reads the object at the parser's current token, skipping the readmes and the rest that make it large. */
    static Map<String, Object> readDocument(JsonParser parser) throws IOException {
        Map<String, Object> document = new LinkedHashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            boolean object = parser.nextToken() == JsonToken.START_OBJECT;
            if (object && key.equals("versions")) {
                Map<String, Object> releases = new LinkedHashMap<>();
                for (String version = parser.nextFieldName(); version != null; version = parser.nextFieldName()) {
                    parser.nextToken();
                    Map<String, Object> fields = Release.readFields(parser);
                    if (Versions.isExact(version)) {
                        releases.put(Versions.clean(version), fields);
                    }
                }
                document.put(key, releases);
            } else if (object && (key.equals("dist-tags") || key.equals("time"))) {
                document.put(key, Json.stringFields(Json.read(parser)));
            } else {
                parser.skipChildren();
            }
        }
        if (document.isEmpty()) {
            throw new JsonParseException(parser, "it lists no versions");
        }
        return document;
    }
}
