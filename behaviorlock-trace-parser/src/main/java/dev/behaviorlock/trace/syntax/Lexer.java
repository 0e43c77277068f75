package dev.behaviorlock.trace.syntax;

import java.nio.charset.StandardCharsets;

/** The lexical rules of strace's output, on byte ranges. No method reads at or past {@code to}. */
final class Lexer {
    static final long NO_NUMBER = Long.MIN_VALUE;

    private static final boolean[] SPECIAL = new boolean[256];

    static {
        for (char c : "\"<,/([{)]}".toCharArray()) {
            SPECIAL[c] = true;
        }
    }

    /** Returns the position of the comma or closing bracket that ends the element at {@code from}, or {@code to}. */
    static int elementEnd(byte[] b, int from, int to) {
        int depth = 0;
        for (int i = from; i < to; i++) {
            byte c = b[i];
            if (!SPECIAL[c & 0xff]) {
                continue;
            }
            if (c == '"') {
                i = closingQuote(b, i, to);
            } else if (c == '<') {
                i = opensAnnotation(b, from, i, to) ? annotationEnd(b, i, to) : i;
            } else if (c == '/') {
                i = i + 1 < to && b[i + 1] == '*' ? commentEnd(b, i, to) : i;
            } else if (c == '(' || c == '[' || c == '{') {
                Limit.NESTING.check(++depth);
            } else if (depth == 0) {
                return i;
            } else if (c != ',') {
                depth--;
            }
        }
        return to;
    }

    static int closingQuote(byte[] b, int quote, int to) {
        for (int i = quote + 1; i < to; i++) {
            if (b[i] == '"') {
                return i;
            }
            if (b[i] == '\\') {
                i++;
            }
        }
        return to;
    }

    private static int commentEnd(byte[] b, int slash, int to) {
        int close = indexOf(b, slash + 2, to, "*/");
        return close < 0 ? to : close + 1;
    }

    /** Tells {@code 3</path>} from a shift and from {@code <unfinished ...>}. */
    static boolean opensAnnotation(byte[] b, int from, int at, int to) {
        return at > from
                && at + 1 < to
                && b[at + 1] != '<'
                && (isDigit(b[at - 1]) || b[at - 1] == 'D' || b[at - 1] == '/');
    }

    /** Returns the closing angle bracket. A path has its own escaped; a socket's description has arrows and strings. */
    static int annotationEnd(byte[] b, int open, int to) {
        boolean path = b[open + 1] == '/' || b[open + 1] == '\\';
        int angles = 0;
        int brackets = 0;
        for (int i = open + 1; i < to; i++) {
            byte c = b[i];
            if (c == '>') {
                if (brackets == 0 && angles-- == 0) {
                    return i;
                }
            } else if (path) {
                angles += c == '<' ? 1 : 0;
            } else if (c == '[' && (brackets > 0 || b[i - 1] == ':')) {
                brackets++;
            } else if (brackets > 0 && c == ']') {
                brackets--;
            } else if (brackets > 0 && c == '"') {
                i = closingQuote(b, i, to);
            }
        }
        return to;
    }

    /** Returns where the annotation of the descriptor at {@code from} opens, or -1. */
    static int annotationStart(byte[] b, int from, int to) {
        for (int i = from; i < to && b[i] != '"' && b[i] != '{' && b[i] != '['; i++) {
            if (b[i] == '<') {
                return opensAnnotation(b, from, i, to) ? i : -1;
            }
        }
        return -1;
    }

    /** Reads a decimal, octal or hexadecimal number, or returns {@link #NO_NUMBER}. */
    static long number(byte[] b, int from, int to) {
        boolean negative = from < to && b[from] == '-';
        int i = negative ? from + 1 : from;
        if (i >= to || !isDigit(b[i])) {
            return NO_NUMBER;
        }
        int radix = b[i] != '0' ? 10 : i + 1 < to && b[i + 1] == 'x' ? 16 : 8;
        long value = 0;
        for (i += radix == 16 ? 2 : 0; i < to && digit(b[i]) < radix; i++) {
            value = value * radix + digit(b[i]);
        }
        return negative ? -value : value;
    }

    private static int digit(byte c) {
        return isDigit(c) ? c - '0' : (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : 16;
    }

    static boolean isDigit(byte c) {
        return c >= '0' && c <= '9';
    }

    static boolean isWord(byte c) {
        return (c >= 'a' && c <= 'z') || isDigit(c) || c == '_' || (c >= 'A' && c <= 'Z');
    }

    static int skipSpaces(byte[] b, int from, int to) {
        int i = from;
        while (i < to && (b[i] == ' ' || b[i] == '\t')) {
            i++;
        }
        return i;
    }

    static boolean startsWith(byte[] b, int from, int to, String text) {
        if (to - from < text.length()) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (b[from + i] != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    static boolean endsWith(byte[] b, int from, int to, String text) {
        return to - from >= text.length() && startsWith(b, to - text.length(), to, text);
    }

    static int indexOf(byte[] b, int from, int to, String text) {
        char first = text.charAt(0);
        for (int i = from; i <= to - text.length(); i++) {
            if (b[i] == first && startsWith(b, i, to, text)) {
                return i;
            }
        }
        return -1;
    }

    static int lastIndexOf(byte[] b, int from, int to, String text) {
        int i = to - text.length();
        while (i >= from && !startsWith(b, i, to, text)) {
            i--;
        }
        return i < from ? -1 : i;
    }

    static String raw(byte[] b, int from, int to) {
        return new String(b, from, to - from, StandardCharsets.ISO_8859_1);
    }

    /** Undoes C escapes. */
    static String unescape(byte[] b, int from, int to) {
        String text = raw(b, from, to);
        if (text.indexOf('\\') < 0) {
            return text;
        }
        byte[] out = new byte[to - from];
        int length = 0;
        int i = from;
        while (i < to) {
            int c = b[i++];
            if (c == '\\' && i < to) {
                c = b[i++];
                if (c == 'x' || digit((byte) c) < 8) {
                    int radix = c == 'x' ? 16 : 8;
                    c = c == 'x' ? 0 : c - '0';
                    for (int stop = Math.min(to, i + 2); i < stop && digit(b[i]) < radix; i++) {
                        c = c * radix + digit(b[i]);
                    }
                } else {
                    int named = "abtnvfr".indexOf(c);
                    c = named < 0 ? c : 7 + named;
                }
            }
            out[length++] = (byte) c;
        }
        return raw(out, 0, length);
    }
}
