package dev.behaviorlock.npm.syntax;

import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.common.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A mapping, list or scalar of a document in any syntax. Scalars are all text.
 *
 * @param scalar null for a collection, an alias, and a value that is null or absent
 * @param children a mapping's members or a list's items, as they are written
 * @param start where the value's text begins, in a document that is {@linkplain Document#byHand() maintained by hand}
 */
public record ParsedValue(
        Label label,
        Shape shape,
        @Nullable String scalar,
        List<ParsedValue> children,
        Map<String, ParsedValue> byKey,
        int start,
        int end) {
    /** How a value is written. */
    public enum Shape {
        SCALAR,
        ALIAS,
        /** Between braces, as in JSON. */
        BRACED_MAPPING,
        BRACKETED_LIST,
        /** On indented lines, as in YAML. */
        INDENTED_MAPPING,
        INDENTED_LIST
    }

    /** A value's key, and where that is written. A list's item has the key of its list, and its own line and start. */
    public record Label(Document document, String key, int line, int start, int end) {
        static Label ofRoot(Document document, int line, int start) {
            return new Label(document, "the document", line, start, start);
        }

        Label ofItem(int itemLine, int itemStart) {
            return new Label(document, key, itemLine, itemStart, itemStart);
        }
    }

    static ParsedValue scalar(Label label, Shape shape, @Nullable String text, int start, int end) {
        return new ParsedValue(label, shape, text, List.of(), Map.of(), start, end);
    }

    static ParsedValue collection(Label label, Shape shape, List<ParsedValue> children, int start, int end) {
        Map<String, ParsedValue> byKey = new LinkedHashMap<>();
        ParsedValue collection = new ParsedValue(label, shape, null, children, byKey, start, end);
        for (ParsedValue member : collection.isMapping() ? children : List.<ParsedValue>of()) {
            if (byKey.put(member.key(), member) != null && !label.document().byHand()) {
                throw member.error("appears twice");
            }
        }
        return collection;
    }

    public String key() {
        return label.key();
    }

    public int line() {
        return label.line();
    }

    public boolean isMapping() {
        return shape == Shape.BRACED_MAPPING || shape == Shape.INDENTED_MAPPING;
    }

    public boolean isList() {
        return shape == Shape.BRACKETED_LIST || shape == Shape.INDENTED_LIST;
    }

    public boolean isIndented() {
        return shape == Shape.INDENTED_MAPPING || shape == Shape.INDENTED_LIST;
    }

    public boolean isText() {
        return scalar != null;
    }

    public boolean isAbsent() {
        return shape == Shape.SCALAR && scalar == null;
    }

    /** Returns a member, which is absent if there is none. */
    public ParsedValue get(String name) {
        ParsedValue member = asMapping().get(name);
        return member != null
                ? member
                : scalar(new Label(label.document(), name, line(), 0, 0), Shape.SCALAR, null, 0, 0);
    }

    public boolean has(String name) {
        return !get(name).isAbsent();
    }

    public Collection<ParsedValue> members() {
        return asMapping().values();
    }

    private Map<String, ParsedValue> asMapping() {
        if (isMapping() || isAbsent() || "".equals(scalar)) {
            return byKey;
        }
        throw error("must be a mapping" + (shape == Shape.ALIAS ? " that is written out in place" : ""));
    }

    public List<ParsedValue> items() {
        if (!isList()) {
            throw error("must be a list" + (shape == Shape.ALIAS ? " that is written out in place" : ""));
        }
        return children;
    }

    public String text() {
        if (scalar == null) {
            throw error(isAbsent() ? "is missing" : "must be text");
        }
        return scalar;
    }

    /** Returns the text, or null if it is absent or empty. */
    public @Nullable String textOrNull() {
        return isAbsent() || text().isEmpty() ? null : text();
    }

    public String textOr(String otherwise) {
        return Objects.requireNonNullElse(textOrNull(), otherwise);
    }

    public boolean isTrue() {
        return "true".equalsIgnoreCase(scalar);
    }

    /** Returns a list's texts, or one text as a list. */
    public List<String> texts() {
        return isList() || isAbsent() ? children.stream().map(ParsedValue::text).toList() : List.of(text());
    }

    /** Returns this mapping, on the other's line, with the members of the other in place of its own. */
    public ParsedValue overlaidWith(ParsedValue other) {
        Map<String, ParsedValue> both = new LinkedHashMap<>(asMapping());
        both.putAll(other.asMapping());
        return collection(label.ofItem(other.line(), 0), Shape.INDENTED_MAPPING, List.copyOf(both.values()), 0, 0);
    }

    /** Returns the value as text, a list or a sorted map. */
    public Object plain() {
        if (isMapping()) {
            Map<String, Object> map = new TreeMap<>();
            byKey.forEach((name, member) -> map.put(name, member.plain()));
            return map;
        }
        return isList() ? children.stream().map(ParsedValue::plain).toList() : Objects.requireNonNullElse(scalar, "");
    }

    /** Returns the text, or else the value in JSON. */
    @Override
    public String toString() {
        Object plain = plain();
        return plain instanceof String text ? text : new String(Json.writeLine(plain), StandardCharsets.UTF_8).strip();
    }

    public DocumentException error(String problem) {
        return label.document().error(line(), quote(key()) + " " + problem);
    }

    public DocumentException error(String problem, String remedy) {
        return label.document().error(line(), quote(key()) + " " + problem, remedy);
    }

    public static String quote(String text) {
        return "\"" + Printable.cut(text, 120) + "\"";
    }
}
