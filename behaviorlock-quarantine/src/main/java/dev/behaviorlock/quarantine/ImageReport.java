package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds which image a scanner's report or an SBOM is about, in the fields where each format names its subject. */
final class ImageReport {
    private static final Pattern IMAGE_ID = Pattern.compile("(?:sha256:)?([0-9a-f]{64})");

    private static final String TRIVY_PROPERTY = "aquasecurity:trivy:ImageID";

    /** Throws unless the report names this image id and no other. */
    static void requireAbout(String image, byte[] report, String source) {
        JsonValue json = Json.read(report, source);
        Set<String> ids = new TreeSet<>();
        Stream.of(
                        at(json, "Metadata", "ImageID"),
                        at(json, "source", "target", "imageID"),
                        at(json, "source", "metadata", "imageID"),
                        at(json, "runs", "properties", "imageID"),
                        at(json, "metadata", "component").flatMap(component -> cycloneDx(component, image)))
                .flatMap(Function.identity())
                .filter(JsonValue::isString)
                .map(value -> IMAGE_ID.matcher(value.asString()))
                .filter(Matcher::matches)
                .forEach(id -> ids.add("sha256:" + id.group(1)));
        if (ids.isEmpty()) {
            throw new BehaviorLockException(source + " names no image id; scan " + image
                    + " and give Trivy's JSON, SARIF or CycloneDX, or the own JSON format of Grype or Syft");
        }
        if (!ids.equals(Set.of(image))) {
            throw new BehaviorLockException(source + " is about the image " + String.join(" and ", ids)
                    + ", but the operation ran in " + image + "; scan that one");
        }
    }

    /**
     * CycloneDX has no field for an image's id. Trivy adds a property, and our inventory makes it the reference. Syft and
     * Grype give a tag or the manifest's digest as the version, so another version is no sign of another image.
     */
    private static Stream<JsonValue> cycloneDx(JsonValue component, String image) {
        Stream<JsonValue> ofTrivy = at(component, "properties")
                .filter(property -> at(property, "name").anyMatch(name -> is(name, TRIVY_PROPERTY)))
                .flatMap(property -> at(property, "value"));
        String hex = image.substring(image.indexOf(':') + 1);
        Stream<JsonValue> version = at(component, "version").filter(value -> is(value, image) || is(value, hex));
        return Stream.of(ofTrivy, at(component, "bom-ref"), version).flatMap(Function.identity());
    }

    private static boolean is(JsonValue value, String text) {
        return value.isString() && value.asString().equals(text);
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
