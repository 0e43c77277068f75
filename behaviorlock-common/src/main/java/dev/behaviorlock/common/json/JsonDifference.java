package dev.behaviorlock.common.json;

import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares a value that was read with the one that would be written. Layout and the order of keys do not count. */
public final class JsonDifference {
    /** Returns the first difference in words, such as {@code subject.name is "a" instead of "b"}. */
    public static Optional<String> first(JsonValue found, @Nullable Object expected) {
        return Optional.ofNullable(compare(found, expected));
    }

    private static @Nullable String compare(JsonValue found, @Nullable Object given) {
        Object expected = RecordBinding.plain(given);
        if (expected instanceof Map<?, ?> members && found.isObject()) {
            return compareObjects(found, members);
        }
        if (expected instanceof Iterable<?> items && found.isArray()) {
            return compareArrays(found, items.iterator());
        }
        Object scalar = expected instanceof Integer number ? Long.valueOf(number) : expected;
        return Objects.equals(found.content(), scalar)
                ? null
                : name(found) + " is " + found + " instead of " + JsonValue.describe(scalar);
    }

    private static @Nullable String compareObjects(JsonValue found, Map<?, ?> expected) {
        Map<String, JsonValue> members = found.members();
        for (Map.Entry<?, ?> wanted : expected.entrySet()) {
            JsonValue member = members.get((String) wanted.getKey());
            String difference = member == null
                    ? name(found) + " lacks the field " + JsonValue.describe(wanted.getKey())
                    : compare(member, wanted.getValue());
            if (difference != null) {
                return difference;
            }
        }
        for (Map.Entry<String, JsonValue> member : members.entrySet()) {
            if (!expected.containsKey(member.getKey())) {
                return name(member.getValue()) + " should not be there";
            }
        }
        return null;
    }

    private static @Nullable String compareArrays(JsonValue found, Iterator<?> expected) {
        for (JsonValue item : found.items()) {
            String difference =
                    expected.hasNext() ? compare(item, expected.next()) : name(item) + " should not be there";
            if (difference != null) {
                return difference;
            }
        }
        return expected.hasNext()
                ? name(found) + " lacks an item at position " + found.items().size()
                : null;
    }

    private static String name(JsonValue value) {
        String path = value.path();
        return path.isEmpty() ? "the document" : path;
    }
}
