package dev.behaviorlock.trace.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One argument, field or element. It owns its bytes, and is split into its parts only on request. */
public final class RawValue {
    /** Stands for an argument or field that is not there, so that look-ups can be chained. */
    public static final RawValue ABSENT = new RawValue(new byte[0], 0, 0);

    private final byte[] bytes;
    private final int nameStart;
    private final int from;
    private final int to;

    RawValue(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.nameStart = Lexer.skipSpaces(bytes, start, end);
        int word = nameStart;
        while (word < end && Lexer.isWord(bytes[word])) {
            word++;
        }
        this.from = word > nameStart && word < end && bytes[word] == '=' ? word + 1 : nameStart;
        int last = end;
        while (last > from && bytes[last - 1] == ' ') {
            last--;
        }
        this.to = last;
    }

    /** Returns the name before {@code =}, or an empty string. */
    public String name() {
        return Lexer.raw(bytes, nameStart, Math.max(nameStart, from - 1));
    }

    /** Returns it as strace wrote it, without its name. */
    public String text() {
        return Lexer.raw(bytes, from, to);
    }

    public boolean isString() {
        return quote() >= 0;
    }

    public boolean isArray() {
        return from < to && bytes[from] == '[';
    }

    public boolean isStructure() {
        return from < to && bytes[from] == '{';
    }

    private int quote() {
        int at = from < to && bytes[from] == '@' ? from + 1 : from;
        return at < to && bytes[at] == '"' ? at : -1;
    }

    public @Nullable String string() {
        int quote = quote();
        return quote < 0 ? null : Lexer.unescape(bytes, quote + 1, Lexer.closingQuote(bytes, quote, to));
    }

    /** Returns whether the tracer left out the end of this string, or the last parts of this array or structure. */
    public boolean isCut() {
        int quote = quote();
        if (quote >= 0) {
            return Lexer.startsWith(bytes, Lexer.closingQuote(bytes, quote, to) + 1, to, "...");
        }
        return endsInEllipsis(split());
    }

    private boolean endsInEllipsis(List<RawValue> parts) {
        RawValue last = parts.isEmpty() ? ABSENT : parts.get(parts.size() - 1);
        return Lexer.startsWith(bytes, last.from, last.to, "...");
    }

    public @Nullable Long number() {
        long number = Lexer.number(bytes, from, to);
        return number == Lexer.NO_NUMBER ? null : number;
    }

    public @Nullable String annotation() {
        int open = Lexer.annotationStart(bytes, from, to);
        return open < 0 ? null : Lexer.unescape(bytes, open + 1, Lexer.annotationEnd(bytes, open, to));
    }

    /** Returns the parts of an array, a structure or a macro such as {@code htons(53)}. */
    public List<RawValue> children() {
        List<RawValue> parts = split();
        return endsInEllipsis(parts) ? parts.subList(0, parts.size() - 1) : parts;
    }

    private List<RawValue> split() {
        List<RawValue> parts = new ArrayList<>();
        int open = from;
        while (open < to && Lexer.isWord(bytes[open])) {
            open++;
        }
        if (open == to || !(open == from ? isArray() || isStructure() : bytes[open] == '(')) {
            return parts;
        }
        int end = open;
        do {
            int start = end + 1;
            end = Lexer.elementEnd(bytes, start, to);
            if (Lexer.skipSpaces(bytes, start, end) < end) {
                parts.add(new RawValue(bytes, start, end));
            }
        } while (end < to && bytes[end] == ',');
        return parts;
    }

    public RawValue child(int index) {
        List<RawValue> parts = children();
        return index < parts.size() ? parts.get(index) : ABSENT;
    }

    public RawValue field(String name) {
        for (RawValue part : split()) {
            if (part.from - part.nameStart == name.length() + 1 && Lexer.startsWith(bytes, part.nameStart, to, name)) {
                return part;
            }
        }
        return ABSENT;
    }

    /** Tests a flag by its name, or by its bits where the trace has only numbers. */
    public boolean has(String flag, long bits) {
        return Call.has(bytes, from, to, flag, bits);
    }

    /** Tests for a constant by its name, or by its value where the trace has a number. */
    public boolean is(String constant, long value) {
        long number = Lexer.number(bytes, from, to);
        return number == Lexer.NO_NUMBER ? has(constant, 0) : number == value;
    }
}
