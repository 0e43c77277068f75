package dev.behaviorlock.trace.syntax;

import java.util.Arrays;

/** The first part of a call whose rest comes on a later line. It is reused, since threads split most of their calls. */
final class UnfinishedCall {
    Syscall syscall = Syscall.NONE;
    int tid;
    long line;

    /** The whole first line, for its digest, and then the text of the call as far as it is known. */
    byte[] bytes = new byte[512];

    int lineLength;
    int length;

    void begin(LineReader lines) {
        line = lines.number();
        length = 0;
        append(lines.buffer, lines.start, lines.end);
        lineLength = length;
    }

    void append(byte[] text, int from, int to) {
        int needed = length + to - from;
        if (needed > bytes.length) {
            Limit.UNFINISHED_BYTES.check(needed);
            bytes = Arrays.copyOf(bytes, needed + Math.min(needed, 4096));
        }
        System.arraycopy(text, from, bytes, length, to - from);
        length = needed;
    }

    void show(Call call) {
        call.syscall = syscall;
        call.tid = tid;
        call.view(bytes, lineLength, length);
        call.shownBy(line, bytes, 0, lineLength);
    }
}
