package dev.behaviorlock.trace.syntax;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The call that a {@link CallCursor} is on. It is a reused view of bytes, valid until the cursor moves. */
public final class Call implements Citable {
    private static final int MAX_ARGUMENTS = 16;
    private static final String DELETED = " (deleted)";

    private final String artifact;
    private final StringCache texts;
    private final int[] starts = new int[MAX_ARGUMENTS];
    private final int[] ends = new int[MAX_ARGUMENTS];

    Syscall syscall = Syscall.NONE;
    int tid;
    long line;
    long lastLine;

    private byte[] bytes = new byte[0];
    private int from;
    private int to;
    private byte[] lineBytes = bytes;
    private int lineFrom;
    private int lineTo;
    private int count;
    private int resultAt;
    private long result;
    private CallOutcome outcome = CallOutcome.UNKNOWN;
    private @Nullable String errno;

    Call(String artifact, StringCache texts) {
        this.artifact = artifact;
        this.texts = texts;
    }

    /** Points at the text after the opening parenthesis. */
    void view(byte[] text, int start, int end) {
        bytes = text;
        from = start;
        to = end;
        count = -1;
    }

    void shownBy(long number, byte[] text, int start, int end) {
        line = number;
        lineBytes = text;
        lineFrom = start;
        lineTo = end;
    }

    /** Finds the arguments and the result, and returns whether there was a result. The accessors need it first. */
    public boolean parse() {
        if (count >= 0) {
            return resultAt >= 0;
        }
        count = 0;
        int end = from - 1;
        do {
            int start = Lexer.skipSpaces(bytes, end + 1, to);
            end = Lexer.elementEnd(bytes, start, to);
            if (end > start && count < MAX_ARGUMENTS) {
                starts[count] = start;
                ends[count++] = end;
            }
        } while (end < to && bytes[end] == ',');
        int equals = end < to && bytes[end] == ')' ? Lexer.skipSpaces(bytes, end + 1, to) : to;
        resultAt = equals + 2 < to && bytes[equals] == '=' ? equals + 2 : -1;
        parseResult();
        return resultAt >= 0;
    }

    private void parseResult() {
        result = resultAt < 0 ? Lexer.NO_NUMBER : Lexer.number(bytes, resultAt, to);
        errno = null;
        outcome = result == Lexer.NO_NUMBER ? CallOutcome.UNKNOWN : CallOutcome.SUCCESS;
        if (result == -1) {
            int start = Math.min(to, resultAt + 3);
            int end = start;
            while (end < to && Lexer.isWord(bytes[end])) {
                end++;
            }
            // A thread that is killed in a call may show a nameless error, which says nothing about the call.
            errno = end > start && end - start <= 32 && bytes[start] == 'E' ? texts.decode(bytes, start, end) : null;
            outcome = errno == null
                    ? CallOutcome.UNKNOWN
                    : errno.equals("EINPROGRESS") ? CallOutcome.ATTEMPT : CallOutcome.FAILED;
        }
    }

    public Syscall syscall() {
        return syscall;
    }

    public int tid() {
        return tid;
    }

    /** Returns the line that shows the arguments. */
    public long line() {
        return line;
    }

    public long lastLine() {
        return lastLine;
    }

    @Override
    public CitedLine site() {
        return CitedLine.of(artifact, line, lineBytes, lineFrom, lineTo);
    }

    public CallOutcome outcome() {
        return outcome;
    }

    public boolean succeeded() {
        return outcome == CallOutcome.SUCCESS;
    }

    public @Nullable String errno() {
        return errno;
    }

    public boolean failedWith(String name) {
        return name.equals(errno);
    }

    public long result() {
        return result;
    }

    /** Returns a returned pid as the tracer's namespace numbers it, or -1 when the trace does not translate it. */
    public int translatedResult() {
        int comment = resultAt < 0 ? -1 : Lexer.indexOf(bytes, resultAt, to, " in strace's PID NS */");
        int open = comment < 0 ? -1 : Lexer.lastIndexOf(bytes, resultAt, comment, "/* ");
        return open < 0 ? -1 : (int) Lexer.number(bytes, open + 3, to);
    }

    /** Returns the pid that a successful clone gave, in the tracer's numbers where the trace has them. */
    public int createdPid() {
        return translatedResult() > 0 ? translatedResult() : (int) result;
    }

    public @Nullable String resultAnnotation() {
        int at = resultAt;
        while (at >= 0 && at < to && Lexer.isDigit(bytes[at])) {
            at++;
        }
        return at > resultAt && at + 1 < to && bytes[at] == '<' ? annotation(at, to) : null;
    }

    public int count() {
        return count;
    }

    private boolean present(int index) {
        return index >= 0 && index < count;
    }

    /** Returns the first argument as a descriptor without parsing the rest. */
    public int leadingDescriptor() {
        long number = Lexer.number(bytes, from, to);
        return number == Lexer.NO_NUMBER ? -1 : (int) number;
    }

    /** Searches the unparsed text before any annotation, to pass over a frequent call cheaply. */
    public boolean mentions(String text) {
        int at = Lexer.indexOf(bytes, from, to, text);
        return at >= 0 && Lexer.indexOf(bytes, from, at, "<") < 0;
    }

    public RawValue value(int index) {
        if (!present(index)) {
            return RawValue.ABSENT;
        }
        return new RawValue(Arrays.copyOfRange(bytes, starts[index], ends[index]), 0, ends[index] - starts[index]);
    }

    public @Nullable String string(int index) {
        if (!present(index) || bytes[starts[index]] != '"') {
            return null;
        }
        int start = starts[index] + 1;
        int last = ends[index] - 1;
        int close = last >= start && bytes[last] == '"' ? last : Lexer.closingQuote(bytes, start - 1, ends[index]);
        return texts.decode(bytes, start, close);
    }

    public boolean isCut(int index) {
        return present(index) && Lexer.endsWith(bytes, starts[index], ends[index], "\"...");
    }

    public long number(int index, long otherwise) {
        long number = present(index) ? Lexer.number(bytes, starts[index], ends[index]) : Lexer.NO_NUMBER;
        return number == Lexer.NO_NUMBER ? otherwise : number;
    }

    public boolean startsWith(int index, String text) {
        return present(index) && Lexer.startsWith(bytes, starts[index], ends[index], text);
    }

    /** Returns a constant's name, or whatever else the argument is, as written. */
    public String word(int index) {
        return present(index) ? texts.decode(bytes, starts[index], ends[index]) : "";
    }

    /** Returns what {@code -y} says that a descriptor is. */
    public @Nullable String annotation(int index) {
        int open = present(index) ? Lexer.annotationStart(bytes, starts[index], ends[index]) : -1;
        return open < 0 ? null : annotation(open, ends[index]);
    }

    private String annotation(int open, int limit) {
        int close = open + 1;
        if (bytes[close] == '/' || bytes[close] == '\\') {
            // With -yy a device's numbers follow its path in angle brackets of their own.
            while (close < limit && bytes[close] != '>' && bytes[close] != '<') {
                close++;
            }
        } else {
            close = Lexer.annotationEnd(bytes, open, limit);
        }
        close -= Lexer.endsWith(bytes, open + 1, close, DELETED) ? DELETED.length() : 0;
        return texts.decode(bytes, open + 1, close);
    }

    /** Tests a flag by its name, or by its bits where the trace has only numbers. */
    public boolean has(int index, String flag, long bits) {
        return present(index) && has(bytes, starts[index], ends[index], flag, bits);
    }

    static boolean has(byte[] b, int start, int end, String flag, long bits) {
        for (int at = Lexer.indexOf(b, start, end, flag); at >= 0; at = Lexer.indexOf(b, at + 1, end, flag)) {
            if (at + flag.length() == end || !Lexer.isWord(b[at + flag.length()])) {
                return true;
            }
        }
        long number = Lexer.number(b, start, end);
        return number != Lexer.NO_NUMBER
                && bits != 0
                && (number & bits) == bits
                && Lexer.indexOf(b, start, end, "/*") < 0;
    }
}
