package dev.behaviorlock.npm.manifest;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.common.json.JsonValue;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON as npm's JavaScript sees it, where a value of the wrong type is no error. A value is an unmodifiable {@code Map}
 * or {@code List}, a {@code String}, {@code Long}, {@code Double} or {@code Boolean}, or null.
 */
public final class Values {
    private Values() {}

    /**
     * Reads a document that is one object. As in Node, malformed UTF-8 is replaced and the last of two equal keys wins.
     *
     * @param source its name in errors
     * @throws JsonException if it is anything else
     */
    public static Map<String, Object> parse(byte[] content, String source) {
        return members(Json.readLastKeyWins(wellFormed(content), source));
    }

    /** Reads it as bun does, where the first of duplicate keys wins. */
    public static Map<String, Object> parseFirstKeyWins(byte[] content, String source) {
        return members(Json.readFirstKeyWins(wellFormed(content), source));
    }

    private static byte[] wellFormed(byte[] content) {
        return new String(content, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8);
    }

    /** Returns the fields of an object that was already read. */
    public static Map<String, Object> members(JsonValue object) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (Map.Entry<String, JsonValue> member : object.members().entrySet()) {
            members.put(member.getKey(), plain(member.getValue()));
        }
        return Collections.unmodifiableMap(members);
    }

    private static @Nullable Object plain(JsonValue value) {
        if (value.isString()) {
            return value.asString();
        }
        if (value.isObject()) {
            return members(value);
        }
        if (value.isArray()) {
            List<@Nullable Object> items = new ArrayList<>();
            for (JsonValue item : value.items()) {
                items.add(plain(item));
            }
            return Collections.unmodifiableList(items);
        }
        if (value.isNumber()) {
            return number(value.asDecimal().doubleValue());
        }
        return value.isNull() ? null : value.asBoolean();
    }

    /** Like {@code JSON.stringify}, it has null for a number that is too large. */
    private static @Nullable Object number(double value) {
        if (Math.abs(value) < Long.MAX_VALUE && value == Math.rint(value)) {
            return (long) value;
        }
        return Double.isFinite(value) ? value : null;
    }

    /** Returns an object's fields, and none for any other value. */
    @SuppressWarnings("unchecked") // Every map that is read here has string keys.
    public static Map<String, Object> object(@Nullable Object value) {
        return value instanceof Map<?, ?> ? (Map<String, Object>) value : Map.of();
    }

    /** Returns a string, and the empty string for any other value. */
    public static String string(@Nullable Object value) {
        return value instanceof String text ? text : "";
    }

    /** Returns the strings of an array, or a lone string as a list of one. */
    public static List<String> strings(@Nullable Object value) {
        if (value instanceof String text) {
            return List.of(text);
        }
        List<String> strings = new ArrayList<>();
        if (value instanceof List<?> items) {
            for (Object item : items) {
                if (item instanceof String text) {
                    strings.add(text);
                }
            }
        }
        return strings;
    }

    /** Returns the fields of an object whose values are strings. */
    public static Map<String, String> stringFields(@Nullable Object value) {
        Map<String, String> strings = new LinkedHashMap<>();
        for (Map.Entry<String, Object> field : object(value).entrySet()) {
            if (field.getValue() instanceof String text) {
                strings.put(field.getKey(), text);
            }
        }
        return strings;
    }

    /** Whether a value is the literal {@code true}. */
    public static boolean isTrue(@Nullable Object value) {
        return value instanceof Boolean flag && flag;
    }
}
