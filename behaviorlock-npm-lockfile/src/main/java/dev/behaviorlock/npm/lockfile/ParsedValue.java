package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.common.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A mapping, list or scalar of a lockfile in any syntax, with the line of its key. Scalars are all text. */
final class ParsedValue {
    static final int MAX_DEPTH = 200;

    private final String file;
    private final String key;
    private final int line;
    private final @Nullable String text;
    private final @Nullable Map<String, ParsedValue> members;
    private final @Nullable List<ParsedValue> items;

    private ParsedValue(
            String file,
            String key,
            int line,
            @Nullable String text,
            @Nullable Map<String, ParsedValue> members,
            @Nullable List<ParsedValue> items) {
        this.file = file;
        this.key = key;
        this.line = line;
        this.text = text;
        this.members = members;
        this.items = items;
    }

    /** A null text stands for a value that is absent. */
    static ParsedValue scalar(String file, String key, int line, @Nullable String text) {
        return new ParsedValue(file, key, line, text, null, null);
    }

    static ParsedValue mapping(String file, String key, int line) {
        return new ParsedValue(file, key, line, null, new LinkedHashMap<>(), null);
    }

    static ParsedValue list(String file, String key, int line) {
        return new ParsedValue(file, key, line, null, null, new ArrayList<>());
    }

    /** Refuses a repeated key, since a reader of the pull request and the package manager could each see another. */
    void add(ParsedValue child) {
        if (items != null) {
            items.add(child);
        } else if (Objects.requireNonNull(members).putIfAbsent(child.key, child) != null) {
            throw child.error("appears twice");
        }
    }

    String key() {
        return key;
    }

    int line() {
        return line;
    }

    boolean isMapping() {
        return members != null;
    }

    boolean isList() {
        return items != null;
    }

    boolean isText() {
        return text != null;
    }

    boolean isAbsent() {
        return text == null && members == null && items == null;
    }

    /** Returns a member, which is absent if there is none. */
    ParsedValue get(String name) {
        ParsedValue member = asMapping().get(name);
        return member != null ? member : scalar(file, name, line, null);
    }

    boolean has(String name) {
        return !get(name).isAbsent();
    }

    Collection<ParsedValue> members() {
        return asMapping().values();
    }

    private Map<String, ParsedValue> asMapping() {
        if (members != null) {
            return members;
        }
        if (isAbsent() || "".equals(text)) {
            return Map.of();
        }
        throw error("must be a mapping");
    }

    List<ParsedValue> items() {
        if (items == null) {
            throw error("must be a list");
        }
        return items;
    }

    String text() {
        if (text == null) {
            throw error(isAbsent() ? "is missing" : "must be text");
        }
        return text;
    }

    /** Returns the text, or null if it is absent or empty. */
    @Nullable
    String textOrNull() {
        return isAbsent() || text().isEmpty() ? null : text();
    }

    boolean isTrue() {
        return "true".equalsIgnoreCase(text);
    }

    /** Returns a list's texts, or one text as a list. */
    List<String> texts() {
        if (isAbsent()) {
            return List.of();
        }
        return items == null
                ? List.of(text())
                : items.stream().map(ParsedValue::text).toList();
    }

    /** Returns this mapping with the members of another in place of its own. */
    ParsedValue overlaidWith(ParsedValue other) {
        Map<String, ParsedValue> both = new LinkedHashMap<>(asMapping());
        both.putAll(other.asMapping());
        return new ParsedValue(file, key, other.line, null, both, null);
    }

    /** Returns the value as text, a list or a sorted map. */
    Object plain() {
        if (members != null) {
            Map<String, Object> map = new TreeMap<>();
            members.forEach((name, member) -> map.put(name, member.plain()));
            return map;
        }
        return items != null ? items.stream().map(ParsedValue::plain).toList() : Objects.requireNonNullElse(text, "");
    }

    /** Returns the text, or else the value in JSON. */
    @Override
    public String toString() {
        return members == null && items == null
                ? Objects.requireNonNullElse(text, "")
                : new String(Json.writeLine(plain()), StandardCharsets.UTF_8).strip();
    }

    LockfileException error(String problem) {
        return new LockfileException(file, line, quote(key) + " " + problem);
    }

    LockfileException error(String problem, String remedy) {
        return new LockfileException(file, line, quote(key) + " " + problem, remedy);
    }

    static String quote(String text) {
        return "\"" + (text.length() > 120 ? text.substring(0, 120) + "..." : text) + "\"";
    }
}
