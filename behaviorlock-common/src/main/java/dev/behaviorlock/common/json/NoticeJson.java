package dev.behaviorlock.common.json;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A notice as JSON: an object of its {@code id} and {@code arguments}. A bare string is a {@link NoticeKind#TEXT}, which is
 * how earlier releases stored every gap.
 */
public final class NoticeJson {
    /** Writes gaps for a profile. Text stays a bare string, so a stored profile keeps the bytes that its digests cover. */
    public static List<Object> gaps(List<Notice> gaps) {
        return gaps.stream()
                .<Object>map(gap -> gap.is(NoticeKind.TEXT) ? gap.argument("text") : gap)
                .toList();
    }

    /** Returns the notices of a report's field, or else as text the sentences that were all that an earlier release wrote. */
    public static List<Notice> orSentences(Optional<List<Notice>> notices, List<String> sentences) {
        return notices.orElseGet(
                () -> sentences.stream().map(NoticeKind.TEXT::of).toList());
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
