package dev.behaviorlock.common.json;

import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.api.value.JsonField;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value that was read, and its place. Each accessor throws {@link JsonException} for any other type. */
public final class JsonValue {
    private static final int SHOWN = 120;

    private final @Nullable JsonValue parent;
    /** The key under the parent; for the root, the document's name; for an item of an array, null. */
    private final @Nullable String key;

    private final int line;
    private final @Nullable Object content;

    JsonValue(@Nullable JsonValue parent, @Nullable String key, int line, @Nullable Object content) {
        this.parent = parent;
        this.key = key;
        this.line = line;
        this.content = content;
    }

    @Nullable
    Object content() {
        return content;
    }

    /** Returns the line of this value's key, or of the value itself where it has none, counted from 1. */
    public int line() {
        return line;
    }

    /** Returns where it is, such as {@code behaviors[3].target}; empty for the whole document. */
    public String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        if (key == null) {
            return above + "[" + parent.items().indexOf(this) + "]";
        }
        return above.isEmpty() ? cut(key) : above + "." + cut(key);
    }

    /** Returns an error about this value, to be thrown. The problem continues a sentence, as in "must be even". */
    public JsonException error(String problem) {
        JsonValue root = this;
        while (root.parent != null) {
            root = root.parent;
        }
        return new JsonException(
                String.valueOf(root.key), line, (parent == null ? "the document" : path()) + " " + problem);
    }

    public boolean isObject() {
        return content instanceof Map;
    }

    public boolean isArray() {
        return content instanceof List;
    }

    public boolean isString() {
        return content instanceof String;
    }

    public boolean isNumber() {
        return content instanceof Number;
    }

    public boolean isNull() {
        return content == null;
    }

    /** Returns an object's members in the document's order. */
    @SuppressWarnings("unchecked")
    public Map<String, JsonValue> members() {
        if (content instanceof Map<?, ?> members) {
            return Collections.unmodifiableMap((Map<String, JsonValue>) members);
        }
        throw expected("an object");
    }

    /** Returns a member that must be there. */
    public JsonValue get(String name) {
        JsonValue member = members().get(name);
        if (member == null) {
            throw error("lacks the field \"" + name + "\"");
        }
        return member;
    }

    /** Returns a member, or nothing if it is absent or null. */
    public Optional<JsonValue> find(String name) {
        JsonValue member = members().get(name);
        return member == null || member.isNull() ? Optional.empty() : Optional.of(member);
    }

    /** Returns this object after refusing any member with another name. */
    public JsonValue only(String... names) {
        List<String> known = List.of(names);
        for (Map.Entry<String, JsonValue> member : members().entrySet()) {
            if (!known.contains(member.getKey())) {
                throw member.getValue().error("is not a known field; the fields are " + String.join(", ", known));
            }
        }
        return this;
    }

    /** Returns an array's items. */
    @SuppressWarnings("unchecked")
    public List<JsonValue> items() {
        if (content instanceof List<?> items) {
            return Collections.unmodifiableList((List<JsonValue>) items);
        }
        throw expected("an array");
    }

    public String asString() {
        if (content instanceof String text) {
            return text;
        }
        throw expected("a string");
    }

    public boolean asBoolean() {
        if (content instanceof Boolean truth) {
            return truth;
        }
        throw expected("true or false");
    }

    public long asLong() {
        if (content instanceof Long number) {
            return number;
        }
        throw expected("a whole number of at most 63 bits");
    }

    public int asInt() {
        long number = asLong();
        if (number != (int) number) {
            throw expected("a whole number of at most 31 bits");
        }
        return (int) number;
    }

    public BigDecimal asDecimal() {
        if (content instanceof BigDecimal number) {
            return number;
        }
        if (content instanceof Long number) {
            return BigDecimal.valueOf(number);
        }
        throw expected("a number");
    }

    /** Returns an array of strings. */
    public List<String> asStrings() {
        return items().stream().map(JsonValue::asString).toList();
    }

    /** Returns an object of strings. */
    public Map<String, String> asStringMap() {
        Map<String, String> strings = new LinkedHashMap<>();
        members().forEach((name, member) -> strings.put(name, member.asString()));
        return strings;
    }

    /** Returns what a parser makes of this string. Its {@link IllegalArgumentException} is reported at this place. */
    public <T> T as(Function<String, T> parser) {
        try {
            return parser.apply(asString());
        } catch (IllegalArgumentException e) {
            throw refusedBy(e);
        }
    }

    /**
     * Returns an object's members as JavaScript reads them. Each is an unmodifiable {@code Map} or {@code List}, a
     * {@code String}, {@code Long}, {@code Double} or {@code Boolean}, or null.
     */
    public Map<String, Object> asUntypedMap() {
        return asUntypedMap(JsonValue::asJavaScriptNumber);
    }

    /** The same, with the caller's form of each number. */
    public Map<String, Object> asUntypedMap(Function<JsonValue, @Nullable Object> number) {
        Map<String, Object> untyped = new LinkedHashMap<>();
        members().forEach((name, member) -> untyped.put(name, member.untyped(number)));
        return Collections.unmodifiableMap(untyped);
    }

    private @Nullable Object untyped(Function<JsonValue, @Nullable Object> number) {
        if (isArray()) {
            return items().stream().map(item -> item.untyped(number)).toList();
        }
        return isObject() ? asUntypedMap(number) : isNumber() ? number.apply(this) : content;
    }

    private @Nullable Object asJavaScriptNumber() {
        double number = asDecimal().doubleValue();
        if (Math.abs(number) < Long.MAX_VALUE && number == Math.rint(number)) {
            return (long) number;
        }
        // JSON.stringify too has null for a number that is too large.
        return Double.isFinite(number) ? number : null;
    }

    JsonException refusedBy(Throwable parseFailure) {
        return error("cannot be " + this + ": " + cut(String.valueOf(parseFailure.getMessage())));
    }

    /**
     * Reads this value as a record, whose components are its fields. An unknown field, a null, a wrong type and an
     * {@link IllegalArgumentException} of the record's constructor are all errors with their line. Every field is
     * required, except an {@link Optional} and one that {@link JsonField} lets be absent.
     *
     * <p>A component is a string, boolean, int, long, decimal, record, or a list, set, optional or map by name of these. An enum
     * is its name in lower case with hyphens. A type with a public static {@code parse} or {@code of} of one string is
     * that string, and is written by {@code toString()}. A {@code JsonValue} or {@code Object} is left as it was read.
     * The record's module must be open, unless the record is public and exported.
     */
    @SuppressWarnings("unchecked")
    public <T> T to(Class<T> type) {
        return (T) RecordBinding.read(this, type, true);
    }

    /** As {@link #to(Class)}, for a record that also has components which are stored elsewhere, given here by name. */
    public <T extends Record> T to(Class<T> type, Map<String, ?> given) {
        return type.cast(RecordBinding.BINDINGS.get(type).create(this, true, given));
    }

    /** As {@link #to(Class)}, for a format that others may extend: it skips unknown fields, and takes null for absent. */
    @SuppressWarnings("unchecked")
    public <T> T toIgnoringUnknown(Class<T> type) {
        return (T) RecordBinding.read(this, type, false);
    }

    private JsonException expected(String type) {
        return error("must be " + type + ", not " + this);
    }

    /** Returns a short description for a message. */
    @Override
    public String toString() {
        return describe(content);
    }

    static String describe(@Nullable Object value) {
        if (value instanceof Map) {
            return "an object";
        }
        if (value instanceof Iterable) {
            return "an array";
        }
        return value instanceof String text ? "\"" + cut(text) + "\"" : cut(String.valueOf(value));
    }

    static String cut(String text) {
        return Printable.cut(text, SHOWN);
    }
}
