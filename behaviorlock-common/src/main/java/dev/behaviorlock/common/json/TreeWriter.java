package dev.behaviorlock.common.json;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON in ASCII. Digests and signatures cover these bytes, so they must not depend on a library's version; and
 * ASCII keeps a package's text harmless in a terminal and whole in any code page.
 */
final class TreeWriter {
    enum Layout {
        INDENTED,
        COMPACT,
        CANONICAL
    }

    private final OutputStream out;
    private final Layout layout;
    private final byte[] buffer = new byte[16 * 1024];
    private int used;

    TreeWriter(OutputStream out, Layout layout) {
        this.out = out;
        this.layout = layout;
    }

    void document(@Nullable Object value) throws IOException {
        value(value, 0);
        if (layout != Layout.CANONICAL) {
            put('\n');
        }
        out.write(buffer, 0, used);
    }

    private void value(@Nullable Object given, int depth) throws IOException {
        Object value = RecordBinding.plain(given);
        if (value instanceof String text) {
            string(text);
        } else if (value instanceof Map<?, ?> members) {
            object(layout == Layout.CANONICAL ? new TreeMap<>(members) : members, depth);
        } else if (value instanceof Iterable<?> items) {
            array(items, depth);
        } else if (value == null
                || value instanceof Boolean
                || value instanceof Long
                || value instanceof Integer
                || value instanceof BigDecimal
                || (value instanceof Double number && Double.isFinite(number))) {
            put(String.valueOf(value));
        } else {
            throw new IllegalArgumentException("JSON has no form for the " + value.getClass() + " " + value);
        }
    }

    private void object(Map<?, ?> members, int depth) throws IOException {
        char before = '{';
        for (Map.Entry<?, ?> member : members.entrySet()) {
            put(before);
            before = ',';
            newLine(depth + 1);
            string((String) member.getKey());
            put(layout == Layout.INDENTED ? ": " : ":");
            value(member.getValue(), depth + 1);
        }
        close(before, '}', depth);
    }

    private void array(Iterable<?> items, int depth) throws IOException {
        char before = '[';
        for (Object item : items) {
            put(before);
            before = ',';
            newLine(depth + 1);
            value(item, depth + 1);
        }
        close(before, ']', depth);
    }

    private void close(char pending, char bracket, int depth) throws IOException {
        if (pending == ',') {
            newLine(depth);
        } else {
            put(pending);
        }
        put(bracket);
    }

    private void newLine(int depth) throws IOException {
        if (layout == Layout.INDENTED) {
            put('\n');
            int fitting = Math.min(2 * depth, buffer.length - used);
            Arrays.fill(buffer, used, used + fitting, (byte) ' ');
            used += fitting;
            for (int i = fitting; i < 2 * depth; i++) {
                put(' ');
            }
        }
    }

    private void string(String text) throws IOException {
        put('"');
        for (int i = putPlainStart(text); i < text.length(); i++) {
            char c = text.charAt(i);
            if (isPlain(c)) {
                put(c);
                continue;
            }
            put('\\');
            int named = "\"\\\b\f\n\r\t".indexOf(c);
            if (named >= 0) {
                put("\"\\bfnrt".charAt(named));
            } else {
                put('u');
                for (int shift = 12; shift >= 0; shift -= 4) {
                    put(Character.forDigit((c >> shift) & 0xf, 16));
                }
            }
        }
        put('"');
    }

    /** Copies characters while they need no escape and fit the buffer, which is nearly always all. Returns how many. */
    private int putPlainStart(String text) {
        int count = Math.min(text.length(), buffer.length - used);
        int at = used;
        int i = 0;
        for (; i < count; i++) {
            char c = text.charAt(i);
            if (!isPlain(c)) {
                break;
            }
            buffer[at + i] = (byte) c;
        }
        used = at + i;
        return i;
    }

    private static boolean isPlain(char c) {
        return c >= ' ' && c <= '~' && c != '"' && c != '\\';
    }

    private void put(String ascii) throws IOException {
        for (int i = 0; i < ascii.length(); i++) {
            put(ascii.charAt(i));
        }
    }

    private void put(char ascii) throws IOException {
        if (used == buffer.length) {
            out.write(buffer);
            used = 0;
        }
        buffer[used++] = (byte) ascii;
    }
}
