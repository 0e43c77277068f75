package dev.behaviorlock.quarantine.patch;

import dev.behaviorlock.quarantine.operation.OperationException;

/** A cursor over the lines of a patch. Only a line feed ends a line: a carriage return is content. */
final class PatchLines {
    private final String[] lines;
    private int at;

    PatchLines(String text) {
        this.lines = text.split("\n", -1);
    }

    /** The piece after the last line feed is no line. */
    boolean atEnd() {
        return at >= lines.length - 1;
    }

    String peek() {
        return peek(0);
    }

    String peek(int ahead) {
        return at + ahead < lines.length - 1 ? lines[at + ahead] : "";
    }

    String next() {
        return lines[at++];
    }

    /** Returns the number, from 1, of the line that {@link #peek()} gives. */
    int number() {
        return at + 1;
    }

    OperationException malformed(String what) {
        return refuse("patch-malformed", what + "; write it again with 'git diff' or 'git format-patch'");
    }

    OperationException refuse(String code, String what) {
        return OperationException.blocked(code, "line " + number() + " of the patch: " + what);
    }
}
