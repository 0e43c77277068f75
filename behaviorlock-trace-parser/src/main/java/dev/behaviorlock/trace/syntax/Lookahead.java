package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.trace.syntax.LineHead.Shape;
import dev.behaviorlock.trace.syntax.Syscall.Kind;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers one question from the lines that follow, so that events can still be handled in their order. */
public final class Lookahead {
    private static final int WINDOW = 1 << 20;

    private final LineReader lines;
    private final TerminalPids pids;
    private final LineHead head = new LineHead();

    Lookahead(LineReader source, TerminalPids pids) throws IOException {
        this.lines = source.ahead(WINDOW);
        this.pids = pids;
    }

    /** The answer is certain when a clone was seen to return the child, so that no other call can have created it. */
    public record Creators(Set<Integer> tasks, boolean certain) {}

    /** Returns those of the tasks, each in an unfinished clone, that can have created the child. */
    public Creators creators(int child, Set<Integer> tasks, boolean translated) throws IOException {
        Set<Integer> possible = new HashSet<>(tasks);
        Set<Integer> waiting = new HashSet<>(tasks);
        while (!waiting.isEmpty() && nextLine()) {
            int tid = pids.known(head.pid);
            if (head.shape != Shape.RESUMED || head.syscall.kind() != Kind.CLONE || !waiting.remove(tid)) {
                continue;
            }
            byte[] b = lines.buffer;
            int equals = Lexer.lastIndexOf(b, head.body, head.end, " = ");
            if (equals < 0) {
                continue;
            }
            int comment = Lexer.indexOf(b, equals, head.end, "/* ");
            long result = Lexer.number(b, (comment < 0 ? equals : comment) + 3, head.end);
            boolean comparable = result != Lexer.NO_NUMBER && (comment >= 0 || !translated);
            if (comparable && result == child) {
                return new Creators(Set.of(tid), true);
            }
            if (comparable || Lexer.indexOf(b, equals, head.end, " E") >= 0) {
                possible.remove(tid);
            }
        }
        return new Creators(possible, false);
    }

    /** Returns the directory in which the trace began, if it shows that before any change of directory. */
    public @Nullable String firstDirectory() throws IOException {
        while (nextLine()) {
            if (head.shape != Shape.CALL) {
                continue;
            }
            if (head.syscall.kind() == Kind.CHDIR) {
                return null;
            }
            RawValue first = new RawValue(lines.buffer, head.body, Lexer.elementEnd(lines.buffer, head.body, head.end));
            boolean current = head.syscall.directory() == 0 && first.is("AT_FDCWD", -100);
            String shown = current ? first.annotation() : head.syscall.name().equals("getcwd") ? first.string() : null;
            if (shown != null && shown.startsWith("/")) {
                return shown;
            }
        }
        return null;
    }

    private boolean nextLine() throws IOException {
        if (!lines.next() || !lines.terminated()) {
            return false;
        }
        head.read(lines.buffer, lines.start, lines.end);
        return true;
    }
}
