package dev.behaviorlock.isolation.support;

import org.jspecify.annotations.Nullable;

/**
 * One line of the trace, read only at its two ends. The workload chooses text in the middle, but strace escapes line
 * breaks in it and always writes something after it.
 *
 * @param pid the calling thread, or 0 for a line that is not in the dialect
 * @param body where the text after that number begins
 */
record TraceLine(String text, long pid, int body) {
    private static final String RESUMED = "<... ";
    private static final String TRANSLATED = " in strace's PID NS */";

    static TraceLine of(String text) {
        int at = 0;
        long number = 0;
        while (at < text.length() && at < 10 && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            number = number * 10 + text.charAt(at++) - '0';
        }
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
        return new TraceLine(text, number, at);
    }

    boolean begins(String prefix) {
        return text.startsWith(prefix, body);
    }

    boolean isResumed() {
        return begins(RESUMED);
    }

    boolean isUnfinished() {
        return text.endsWith(" <unfinished ...>");
    }

    boolean isEnd() {
        return begins("+++ exited with ") || begins("+++ killed by ");
    }

    /** Returns the name of the call that begins or resumes here, and nothing for a signal or an end. */
    String call() {
        return wordAt(isResumed() ? body + RESUMED.length() : body);
    }

    /** Returns the word after the first use of a label, or nothing. */
    String wordAfter(String label) {
        int at = text.indexOf(label, body);
        return at < 0 ? "" : wordAt(at + label.length());
    }

    /** Returns the name of the error with which the call failed. A path in a result ends in another bracket. */
    @Nullable
    String error() {
        int at = text.endsWith(")") ? text.lastIndexOf(" = ") : -1;
        boolean failed = at >= 0 && text.startsWith(" = -1 ", at) && text.indexOf('>', at) < 0;
        return failed ? wordAt(at + " = -1 ".length()) : null;
    }

    /** Returns the thread that a creating call made, as the trace numbers it, or 0. */
    long created() {
        int at = text.endsWith(TRANSLATED) ? text.lastIndexOf("/* ") : text.lastIndexOf(" = ");
        String word = at < 0 ? "" : wordAt(at + 3);
        return !word.isEmpty() && Character.isDigit(word.charAt(0)) ? Long.parseLong(word) : 0;
    }

    private String wordAt(int start) {
        int end = start;
        while (end < text.length() && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_')) {
            end++;
        }
        return text.substring(start, end);
    }
}
