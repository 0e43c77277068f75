package dev.behaviorlock.report;

import dev.behaviorlock.common.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;

/**
 * Writes JSON that is safe to print in a CI log, where {@code ::name} and {@code ##} begin workflow commands. JSON has
 * these only inside strings, where any character may be written as an escape.
 */
final class LogSafeJson extends OutputStream {
    private final Appendable out;
    private char last;
    private char beforeLast;

    private LogSafeJson(Appendable out) {
        this.out = out;
    }

    /** Streams an indented document. */
    static void write(Object document, Appendable out) throws IOException {
        Json.write(document, new LogSafeJson(out));
    }

    /** Returns a text as a JSON string. */
    static String string(String text) {
        byte[] json = Json.canonical(text);
        return new LogSafeJson(new StringBuilder()).escape(json, 0, json.length);
    }

    @Override
    public void write(int ascii) throws IOException {
        write(new byte[] {(byte) ascii});
    }

    @Override
    public void write(byte[] ascii, int offset, int length) throws IOException {
        out.append(escape(ascii, offset, length));
    }

    private String escape(byte[] ascii, int offset, int length) {
        StringBuilder text = new StringBuilder(length);
        for (int i = offset; i < offset + length; i++) {
            char c = (char) ascii[i];
            if ((c == '#' && last == '#') || (last == ':' && beforeLast == ':' && Character.isLetter(c))) {
                text.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                text.append(c);
            }
            beforeLast = last;
            last = c;
        }
        return text.toString();
    }
}
