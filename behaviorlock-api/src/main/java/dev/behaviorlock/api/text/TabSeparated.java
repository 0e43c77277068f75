package dev.behaviorlock.api.text;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntPredicate;

/** Writes the rows of the evidence's tables: fields with tabs between them, percent-encoded so that none can forge a row. */
public final class TabSeparated {
    /** Returns a row with its line feed. Only a percent sign, a tab and a line break are encoded. */
    public static String line(List<?> fields) {
        return line(fields, c -> c == '\t' || c == '\r' || c == '\n');
    }

    /** Returns a row in which all but visible ASCII is encoded too. */
    public static String asciiLine(List<?> fields) {
        return line(fields, c -> c < '!' || c > '~');
    }

    private static String line(List<?> fields, IntPredicate encoded) {
        HexFormat percent = HexFormat.of().withPrefix("%").withUpperCase();
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < fields.size(); i++) {
            line.append(i == 0 ? "" : "\t");
            fields.get(i).toString().codePoints().forEach(c -> {
                if (c == '%' || encoded.test(c)) {
                    percent.formatHex(line, Character.toString(c).getBytes(StandardCharsets.UTF_8));
                } else {
                    line.appendCodePoint(c);
                }
            });
        }
        return line.append('\n').toString();
    }
}
