package dev.behaviorlock.common.json;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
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

    private static final int FLUSH_AT = 16 << 10;

    private final OutputStream out;
    private final Layout layout;
    private final StringBuilder pending = new StringBuilder();

    TreeWriter(OutputStream out, Layout layout) {
        this.out = out;
        this.layout = layout;
    }

    void document(@Nullable Object value) throws IOException {
        value(value, "\n");
        pending.append(layout == Layout.CANONICAL ? "" : "\n");
        flush();
    }

    /** @param margin the line feed and the indentation of the line on which the value begins */
    private void value(@Nullable Object given, String margin) throws IOException {
        Object value = RecordBinding.plain(given);
        if (value instanceof String text) {
            string(text);
        } else if (value instanceof Map<?, ?> members) {
            container('{', (layout == Layout.CANONICAL ? new TreeMap<>(members) : members).entrySet(), '}', margin);
        } else if (value instanceof Iterable<?> items) {
            container('[', items, ']', margin);
        } else if (value == null
                || value instanceof Boolean
                || value instanceof Long
                || value instanceof Integer
                || value instanceof BigDecimal
                || (value instanceof Double number && Double.isFinite(number))) {
            pending.append(value);
        } else {
            throw new IllegalArgumentException("JSON has no form for the " + value.getClass() + " " + value);
        }
        if (pending.length() >= FLUSH_AT) {
            flush();
        }
    }

    /** Writes the entries of an object or the items of an array. */
    private void container(char open, Iterable<?> parts, char close, String margin) throws IOException {
        boolean indented = layout == Layout.INDENTED;
        String inner = indented ? margin + "  " : "";
        String separator = "";
        pending.append(open);
        for (Object part : parts) {
            pending.append(separator).append(inner);
            separator = ",";
            if (open == '{' && part instanceof Map.Entry<?, ?> member) {
                string((String) member.getKey());
                pending.append(indented ? ": " : ":");
                value(member.getValue(), inner);
            } else {
                value(part, inner);
            }
        }
        pending.append(indented && !separator.isEmpty() ? margin : "").append(close);
    }

    private void string(String text) {
        pending.append('"');
        int copied = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                int named = "\"\\\b\f\n\r\t".indexOf(c);
                pending.append(text, copied, i).append('\\');
                pending.append(named < 0 ? "u" + HexFormat.of().toHexDigits(c) : "\"\\bfnrt".charAt(named));
                copied = i + 1;
            }
        }
        pending.append(text.substring(copied)).append('"');
    }

    private void flush() throws IOException {
        out.write(pending.toString().getBytes(StandardCharsets.ISO_8859_1));
        pending.setLength(0);
    }
}
