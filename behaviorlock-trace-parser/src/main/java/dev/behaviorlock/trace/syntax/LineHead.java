package dev.behaviorlock.trace.syntax;

/** What precedes the arguments on a line: the pid, whatever columns the options added, and the call's name. */
final class LineHead {
    static final int NO_PID = -1;

    private static final int MAX_NAME = 48;
    private static final int MAX_PID_DIGITS = 9;
    private static final String RESUMING = "<... ";
    private static final String RESUMED = " resumed>";

    enum Shape {
        CALL,
        RESUMED,
        EXIT,
        SIGNAL,
        /** A blank line, a stack frame or a message of strace's own. */
        REMARK,
        OTHER
    }

    Shape shape = Shape.OTHER;
    int pid;

    /** Whether the pid was a column of its own, as it is in a file written with {@code -f -o}. */
    boolean column;

    Syscall syscall = Syscall.NONE;

    /** Where the arguments, or the text of an exit or a signal, begin. */
    int body;

    /** The end of the line without trailing white space. */
    int end;

    void read(byte[] b, int start, int lineEnd) {
        end = lineEnd;
        while (end > start && (b[end - 1] == '\r' || b[end - 1] == ' ' || b[end - 1] == '\t')) {
            end--;
        }
        boolean bom = end - start >= 3 && b[start] == (byte) 0xef && b[start + 1] == (byte) 0xbb;
        int at = Lexer.skipSpaces(b, bom ? start + 3 : start, end);
        pid = NO_PID;
        column = false;
        body = at;
        if (at == end || b[at] == '>') {
            shape = Shape.REMARK;
            return;
        }
        at = skipColumns(b, readPid(b, at));
        body = at;
        int parenthesis;
        if (at == end) {
            shape = Shape.OTHER;
        } else if (b[at] == '<' && Lexer.startsWith(b, at, end, RESUMING)) {
            int after = readName(b, at + RESUMING.length(), ' ');
            boolean resumed = after >= 0 && Lexer.startsWith(b, after, end, RESUMED);
            shape = resumed ? Shape.RESUMED : Shape.OTHER;
            body = resumed ? after + RESUMED.length() : at;
        } else if ((parenthesis = readName(b, at, '(')) >= 0) {
            shape = Shape.CALL;
            body = parenthesis + 1;
        } else if (Lexer.startsWith(b, at, end, "+++ ") && Lexer.endsWith(b, at + 4, end, " +++")) {
            shape = Shape.EXIT;
        } else if (Lexer.startsWith(b, at, end, "--- ") && Lexer.endsWith(b, at + 4, end, " ---")) {
            shape = Shape.SIGNAL;
        } else {
            boolean own = Lexer.startsWith(b, at, end, "strace: ") || Lexer.startsWith(b, at, end, "[ Process PID=");
            shape = own ? Shape.REMARK : Shape.OTHER;
        }
    }

    private int readPid(byte[] b, int start) {
        boolean bracket = b[start] == '[' && Lexer.startsWith(b, start, end, "[pid ");
        int first = bracket ? Lexer.skipSpaces(b, start + 4, end) : start;
        int at = first;
        int value = 0;
        for (; at < end && Lexer.isDigit(b[at]) && at - first < MAX_PID_DIGITS; at++) {
            value = value * 10 + b[at] - '0';
        }
        if (at > first && at < end && b[at] == '<') {
            while (at < end && b[at] != '>') {
                at++;
            }
            at++;
        }
        if (at == first || at >= end || (bracket ? b[at] != ']' : b[at] != ' ' && b[at] != '\t')) {
            return start;
        }
        pid = value;
        column = !bracket;
        return at + 1;
    }

    /** Skips times of any precision, a relative time in parentheses, and bracketed numbers and addresses. */
    private int skipColumns(byte[] b, int start) {
        int at = Lexer.skipSpaces(b, start, end);
        while (at < end && (Lexer.isDigit(b[at]) || b[at] == '[' || b[at] == '(')) {
            int close = b[at] == '[' ? ']' : b[at] == '(' ? ')' : ' ';
            int stop = at + 1;
            while (stop < end && b[stop] != close && isColumn(b[stop])) {
                stop++;
            }
            if (stop == end || b[stop] != close) {
                break;
            }
            at = Lexer.skipSpaces(b, stop + 1, end);
        }
        return at;
    }

    private static boolean isColumn(byte c) {
        return Lexer.isDigit(c) || c == '.' || c == ':' || c == ' ' || c == '+' || c == '?' || (c >= 'a' && c <= 'f');
    }

    /** Finds the call whose name begins here and ends at the terminator, and returns where that is, or -1. */
    private int readName(byte[] b, int start, char terminator) {
        int hash = 0;
        int at = start;
        for (int stop = Math.min(end, start + MAX_NAME); at < stop && isOfName(b[at]); at++) {
            hash = 31 * hash + b[at];
        }
        if (at == start || at == end || b[at] != terminator) {
            return -1;
        }
        syscall = Syscalls.find(b, start, at, hash);
        return at;
    }

    private static boolean isOfName(byte c) {
        return (c >= 'a' && c <= 'z') || Lexer.isDigit(c) || c == '_' || c == '?';
    }
}
