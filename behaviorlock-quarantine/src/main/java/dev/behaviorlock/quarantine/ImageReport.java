package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.evidence.json.Json;
import dev.behaviorlock.evidence.json.JsonValue;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds which image a scanner's report or an SBOM is about, in the fields where each format names its subject. */
final class ImageReport {
    private static final Pattern IMAGE_ID = Pattern.compile("(?:sha256:)?([0-9a-f]{64})");

    private ImageReport() {}

    /** Throws unless the report names this image id and no other. */
    static void requireAbout(String image, byte[] report, String source) {
        JsonValue json = Json.read(report, source);
        Set<String> ids = new TreeSet<>();
        Stream.of(
                        at(json, "Metadata", "ImageID"),
                        at(json, "source", "target", "imageID"),
                        at(json, "runs", "properties", "imageID"),
                        cycloneDx(json))
                .flatMap(Function.identity())
                .filter(JsonValue::isString)
                .map(value -> IMAGE_ID.matcher(value.asString()))
                .filter(Matcher::matches)
                .forEach(id -> ids.add("sha256:" + id.group(1)));
        if (ids.isEmpty()) {
            throw new BehaviorLockException(
                    source + " names no image id; give the JSON, SARIF or CycloneDX report of a scan of " + image);
        }
        if (!ids.equals(Set.of(image))) {
            throw new BehaviorLockException(source + " is about the image " + String.join(" and ", ids)
                    + ", but the operation ran in " + image + "; scan that one");
        }
    }

    private static Stream<JsonValue> cycloneDx(JsonValue json) {
        List<JsonValue> stated = at(json, "metadata", "component", "properties")
                .filter(property ->
                        at(property, "name").anyMatch(name -> name.asString().endsWith(":ImageID")))
                .flatMap(property -> at(property, "value"))
                .toList();
        return stated.isEmpty() ? at(json, "metadata", "component", "version") : stated.stream();
    }

    /** Follows member names, and goes into every item of an array on the way. */
    private static Stream<JsonValue> at(JsonValue json, String... names) {
        Stream<JsonValue> values = Stream.of(json);
        for (String name : names) {
            values = values.filter(JsonValue::isObject)
                    .flatMap(value -> value.find(name).stream())
                    .flatMap(value -> value.isArray() ? value.items().stream() : Stream.of(value));
        }
        return values;
    }
}
