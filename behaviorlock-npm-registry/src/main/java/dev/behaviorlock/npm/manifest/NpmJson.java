package dev.behaviorlock.npm.manifest;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.common.json.JsonValue;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * JSON as npm's JavaScript sees it, where a value of the wrong type is no error. The values are those of
 * {@link JsonValue#asUntypedMap()}.
 */
public final class NpmJson {
    /**
     * Reads a document that is one object. As in Node, malformed UTF-8 is replaced and the last of two equal keys wins.
     *
     * @param source its name in errors
     * @throws JsonException if it is anything else
     */
    public static Map<String, Object> parse(byte[] content, String source) {
        return Json.readLastKeyWins(wellFormed(content), source).asUntypedMap();
    }

    /** Reads it as bun does, where the first of duplicate keys wins. */
    public static Map<String, Object> parseFirstKeyWins(byte[] content, String source) {
        return Json.readFirstKeyWins(wellFormed(content), source).asUntypedMap();
    }

    private static byte[] wellFormed(byte[] content) {
        return new String(content, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8);
    }

    /** Returns what a path of field names leads to, or null. The methods below take such a path too. */
    public static @Nullable Object at(@Nullable Object value, String... path) {
        Object found = value;
        for (String name : path) {
            found = found instanceof Map<?, ?> object ? object.get(name) : null;
        }
        return found;
    }

    /** Returns an object's fields, and none for any other value. */
    @SuppressWarnings("unchecked") // Every map that is read here has string keys.
    public static Map<String, Object> object(@Nullable Object value, String... path) {
        return at(value, path) instanceof Map<?, ?> object ? (Map<String, Object>) object : Map.of();
    }

    /** Returns a string, and the empty string for any other value. */
    public static String string(@Nullable Object value, String... path) {
        return at(value, path) instanceof String text ? text : "";
    }

    /** Returns the strings of an array, or a lone string as a list of one. */
    public static List<String> strings(@Nullable Object value, String... path) {
        Object found = at(value, path);
        Stream<?> items = found instanceof List<?> list ? list.stream() : Stream.of(found);
        return items.filter(String.class::isInstance).map(String.class::cast).toList();
    }

    /** Returns the fields of an object whose values are strings. */
    public static Map<String, String> stringFields(@Nullable Object value, String... path) {
        Map<String, String> strings = new LinkedHashMap<>();
        for (Map.Entry<String, Object> field : object(value, path).entrySet()) {
            if (field.getValue() instanceof String text) {
                strings.put(field.getKey(), text);
            }
        }
        return strings;
    }

    /** Whether a value is the literal {@code true}. */
    public static boolean isTrue(@Nullable Object value, String... path) {
        return at(value, path) instanceof Boolean flag && flag;
    }
}
