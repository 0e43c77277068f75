package dev.behaviorlock.npm.edit;

import java.util.List;

/**
 * A member, a list item or the root of a document, with the offsets of its text.
 *
 * @param key a member's name, or an item's text
 * @param scalar the value's text, unless it is a collection or an alias; empty for null
 */
record TextPart(
        String key,
        int start,
        int keyEnd,
        int valueStart,
        int end,
        Shape shape,
        String scalar,
        List<TextPart> children) {
    enum Shape {
        SCALAR,
        ALIAS,
        /** Between braces, as in JSON. */
        BRACED_MAPPING,
        BRACKETED_LIST,
        /** YAML's indented lines. */
        INDENTED_MAPPING,
        INDENTED_LIST
    }

    /** Returns a value that is not yet known to be a member. */
    static TextPart value(int start, int end, Shape shape, String scalar, List<TextPart> children) {
        return new TextPart(scalar, start, start, start, end, shape, scalar, children);
    }

    TextPart named(String name, int from, int to) {
        return new TextPart(name, from, to, valueStart, end, shape, scalar, children);
    }

    boolean isMapping() {
        return shape == Shape.BRACED_MAPPING || shape == Shape.INDENTED_MAPPING;
    }

    boolean isList() {
        return shape == Shape.BRACKETED_LIST || shape == Shape.INDENTED_LIST;
    }

    boolean isIndented() {
        return shape == Shape.INDENTED_MAPPING || shape == Shape.INDENTED_LIST;
    }

    boolean isNull() {
        return shape == Shape.SCALAR && scalar.isEmpty();
    }
}
