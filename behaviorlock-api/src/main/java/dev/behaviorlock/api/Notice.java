package dev.behaviorlock.api;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Something that a reader should know, as data: a gap in an observation, a limitation of a comparison, what a review
 * did about a package, or what triggered a finding. Programs decide by its id. The report module puts it into words.
 *
 * @param id the id of a {@link NoticeKind}, or one that a later release wrote
 * @param arguments by name, each a {@code String}, a {@code Long}, a {@code Notice} or a {@code List} of these. A package
 *     may have chosen any string
 */
public record Notice(String id, Map<String, Object> arguments) implements Comparable<Notice> {
    /** The argument that says which side of a comparison a limitation is about: {@code new}, {@code old} or {@code both}. */
    public static final String SIDE = "side";

    /**
     * Copies the arguments, sorted by name as a stored capture has them, so that a profile is written alike before and after
     * it was stored. One of another type becomes its {@code toString()}.
     */
    public Notice {
        Map<String, Object> copy = new TreeMap<>();
        arguments.forEach((name, value) -> copy.put(name, plain(value)));
        arguments = Collections.unmodifiableMap(copy);
    }

    private static Object plain(Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream().map(Notice::plain).toList();
        }
        if (value instanceof Integer || value instanceof Long) {
            return ((Number) value).longValue();
        }
        return value instanceof Notice ? value : value.toString();
    }

    /** Returns whether it is of this kind. */
    public boolean is(NoticeKind kind) {
        return id.equals(kind.id());
    }

    /** Returns whether it is of this kind, or has such a notice as an argument at any depth. */
    public boolean involves(NoticeKind kind) {
        return is(kind)
                || arguments.values().stream()
                        .flatMap(value -> (value instanceof List<?> items ? items : List.of(value)).stream())
                        .anyMatch(value -> value instanceof Notice inner && inner.involves(kind));
    }

    /** Returns an argument as text, which is empty if there is no such argument. */
    public String argument(String name) {
        return arguments.getOrDefault(name, "").toString();
    }

    /** Returns this notice as one about the new side of a comparison, the old side or both. */
    public Notice about(boolean newSide, boolean oldSide) {
        Map<String, Object> sided = new LinkedHashMap<>(arguments);
        sided.put(SIDE, !newSide ? "old" : oldSide ? "both" : "new");
        return new Notice(id, sided);
    }

    @Override
    public int compareTo(Notice other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
        return arguments.isEmpty() ? id : id + arguments;
    }
}
