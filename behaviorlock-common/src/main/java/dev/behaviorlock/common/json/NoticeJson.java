package dev.behaviorlock.common.json;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A notice as JSON: an object of its {@code id} and {@code arguments}. A bare string is a {@link NoticeKind#TEXT}, which is
 * how earlier releases stored every gap.
 */
public final class NoticeJson {
    private NoticeJson() {}

    /** Writes gaps for a profile. Text stays a bare string, so a stored profile keeps the bytes that its digests cover. */
    public static List<Object> gaps(List<Notice> gaps) {
        return gaps.stream()
                .map(gap -> gap.is(NoticeKind.TEXT) ? gap.argument("text") : write(gap))
                .toList();
    }

    /** Writes a notice, a list of them, or the value of an argument. */
    public static Object write(Object value) {
        if (value instanceof Notice notice) {
            Map<String, Object> arguments = new LinkedHashMap<>();
            notice.arguments().forEach((name, argument) -> arguments.put(name, write(argument)));
            return Json.object("id", notice.id(), "arguments", arguments);
        }
        return value instanceof List<?> items
                ? items.stream().map(NoticeJson::write).toList()
                : value;
    }

    public static List<Notice> readAll(JsonValue array) {
        return array.items().stream().map(NoticeJson::read).toList();
    }

    public static Notice read(JsonValue json) {
        if (json.isString()) {
            return NoticeKind.TEXT.of(json.asString());
        }
        Map<String, Object> arguments = new LinkedHashMap<>();
        json.only("id", "arguments")
                .get("arguments")
                .members()
                .forEach((name, value) -> arguments.put(name, argument(value)));
        return new Notice(json.get("id").asString(), arguments);
    }

    private static Object argument(JsonValue json) {
        if (json.isArray()) {
            return json.items().stream().map(NoticeJson::argument).toList();
        }
        return json.isObject() ? read(json) : json.isNumber() ? json.asLong() : json.asString();
    }
}
