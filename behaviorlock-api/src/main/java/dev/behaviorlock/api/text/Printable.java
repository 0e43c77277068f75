package dev.behaviorlock.api.text;

import java.util.Collection;
import java.util.HexFormat;
import java.util.stream.Collectors;

/** Text for terminals and CI logs: untrusted text made inert, and sizes and lists in words. */
public final class Printable {
    /**
     * Returns the text as one line in which control, formatting and separator characters are spelled out, and in
     * which nothing reads as a CI workflow command ({@code ::error::}, {@code ##[error]}, {@code ##vso[...]}).
     */
    public static String line(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            if (isHidden(c) || continuesCommand(text, i)) {
                out.append(spelled(c));
            } else {
                out.appendCodePoint(c);
            }
            i += Character.charCount(c);
        }
        return out.toString();
    }

    /** Returns the text, or as many of its first characters as may be shown and then three dots. */
    public static String cut(String text, int shown) {
        return text.length() <= shown ? text : text.substring(0, shown) + "...";
    }

    /** Whether the character is the second of a {@code ::} or {@code ##} that could open a workflow command. */
    private static boolean continuesCommand(String text, int at) {
        char c = text.charAt(at);
        if ((c != ':' && c != '#') || at == 0 || at + 1 == text.length() || text.charAt(at - 1) != c) {
            return false;
        }
        char next = text.charAt(at + 1);
        if (c == '#') {
            return next == '[' || Character.isLetter(next);
        }
        return Character.isLetter(next) && (at == 1 || !Character.isLetterOrDigit(text.charAt(at - 2)));
    }

    private static boolean isHidden(int c) {
        int type = Character.getType(c);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }

    private static String spelled(int c) {
        return switch (c) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> c < 0x80 ? "\\x" + HexFormat.of().toHexDigits((byte) c) : "\\u{" + Integer.toHexString(c) + "}";
        };
    }

    /** Returns a size in MiB if that is a whole number, and else in bytes. */
    public static String size(long bytes) {
        return bytes % (1 << 20) == 0 ? (bytes >> 20) + " MiB" : bytes + " bytes";
    }

    /** Names the first items and counts the rest, as in "a, b and 3 more". */
    public static String some(Collection<String> items, int shown) {
        String named = items.stream().limit(shown).collect(Collectors.joining(", "));
        return items.size() <= shown ? named : named + " and " + (items.size() - shown) + " more";
    }
}
