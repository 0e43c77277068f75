package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.trace.syntax.LineHead.Shape;
import dev.behaviorlock.trace.syntax.Syscall.Kind;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Moves through the events of one trace file, and joins the calls that strace split across lines. */
public final class CallCursor {
    private static final String ATTACHED = "strace: Process ";
    private static final String UNFINISHED = " <unfinished ...>";
    private static final int REUSED_BYTES = 16 << 10;

    /** What the cursor is on. */
    public enum Event {
        /** A call that returned, or that never will. */
        CALL,
        /** The first half of a call that creates a task, whose child may appear before the second. */
        CREATING,
        EXIT,
        SIGNAL,
        END
    }

    private final String label;
    private final LineReader lines;
    private final Call call;
    private final boolean everything;
    private final LineHead head = new LineHead();
    private final TerminalPids pids;
    private final IntMap<UnfinishedCall> unfinished = new IntMap<>();
    private final Deque<UnfinishedCall> spare = new ArrayDeque<>();
    private final Deque<UnfinishedCall> abandoned = new ArrayDeque<>();
    private final LineCounts tally = new LineCounts();
    private @Nullable UnfinishedCall interrupted;
    private long unfinishedBytes;
    private int creating;
    private boolean again;
    private boolean summary;
    private boolean ended;

    /** Source code has lines like {@code exit(0)} too, but no results. */
    private boolean anyReturned;

    /**
     * @param label how errors name the input
     * @param firstPid the id of a task whose lines have none
     * @param everything whether to stop also on calls that never make a behavior
     */
    public CallCursor(
            String artifact, String label, LineReader lines, StringCache texts, int firstPid, boolean everything) {
        this.label = label;
        this.lines = lines;
        this.call = new Call(artifact, texts);
        this.pids = new TerminalPids(firstPid);
        this.everything = everything;
    }

    public Call call() {
        return call;
    }

    public LineCounts tally() {
        return tally;
    }

    public long line() {
        return lines.number();
    }

    /** Returns the text of an exit or a signal, such as {@code +++ exited with 0 +++}. */
    public String notice() {
        return Lexer.raw(lines.buffer, head.body, head.end);
    }

    public Lookahead ahead() throws IOException {
        return new Lookahead(lines, pids);
    }

    public Event next() throws IOException {
        while (true) {
            if (!abandoned.isEmpty()) {
                return completeWith(abandoned.remove(), '?');
            }
            if (ended) {
                return Event.END;
            }
            if (again || advance()) {
                again = false;
                Event event = interpret();
                if (event != null) {
                    return event;
                }
            }
        }
    }

    private boolean advance() throws IOException {
        if (lines.next()) {
            head.read(lines.buffer, lines.start, lines.end);
            if (lines.number() == 1) {
                requireLineFeeds();
            }
            if (lines.terminated() || isWholeWithoutLineFeed()) {
                return true;
            }
            tally.cutLine = lines.number();
        }
        ended = true;
        abandonInterrupted();
        unfinished.keys().forEach(this::abandon);
        return false;
    }

    /** strace escapes a carriage return, so one inside a call is what is left of a line ending. */
    private void requireLineFeeds() {
        if (head.shape == Shape.CALL && Lexer.indexOf(lines.buffer, head.body, head.end, "\r") >= 0) {
            throw new BehaviorLockException(label + " has carriage returns alone for line endings, so all of it is"
                    + " line 1. Convert them to line feeds, or copy it again as a binary file.");
        }
    }

    /** An editor may drop the last line feed. Only a line that closes itself shows that nothing else is missing. */
    private boolean isWholeWithoutLineFeed() {
        return summary
                || head.shape == Shape.EXIT
                || head.shape == Shape.SIGNAL
                || (head.shape == Shape.REMARK && head.body == head.end)
                || (head.shape == Shape.CALL
                        && head.syscall.kind() == Kind.EXIT
                        && Lexer.endsWith(lines.buffer, head.body, head.end, "= ?"));
    }

    private @Nullable Event interpret() {
        if (head.shape == Shape.REMARK) {
            attached(lines.buffer, lines.start, head.end);
            return null;
        }
        if (head.shape == Shape.OTHER) {
            return other();
        }
        if (interrupted != null) {
            abandonInterrupted();
            again = true;
            return null;
        }
        summary = false;
        anyReturned = anyReturned || head.column || Lexer.indexOf(lines.buffer, head.body, head.end, " = ") >= 0;
        int tid = head.column ? head.pid : pids.tid(head, creating > 0);
        if (head.shape == Shape.EXIT || head.shape == Shape.SIGNAL) {
            return notice(tid);
        }
        boolean wanted = everything || head.syscall.kind() != Kind.IGNORED;
        if (head.shape == Shape.RESUMED) {
            return wanted ? resumed(tid) : null;
        }
        if (wanted && unfinished.size() > 0 && abandon(tid)) {
            again = true;
            return null;
        }
        tally.count(head.syscall);
        return wanted ? begun(tid) : null;
    }

    private @Nullable Event begun(int tid) {
        byte[] b = lines.buffer;
        int pause = pause(b, head.body, head.end);
        int message = head.column ? -1 : attached(b, head.body, head.end);
        showLine(tid);
        call.view(b, head.body, head.end);
        if (pause < 0 && message < 0 && (head.column || call.parse())) {
            return returned();
        }
        UnfinishedCall part = spare.isEmpty() ? new UnfinishedCall() : spare.remove();
        part.syscall = head.syscall;
        part.tid = tid;
        part.begin(lines);
        part.append(b, head.body, pause >= 0 ? pause : message >= 0 ? message : head.end);
        if (pause >= 0) {
            return suspend(part, pause);
        }
        interrupted = part;
        return null;
    }

    private @Nullable Event suspend(UnfinishedCall part, int marker) {
        if (Lexer.startsWith(lines.buffer, marker, head.end, " <pid changed to ")) {
            // Only a successful exec changes a pid, and with -ff its second half is in another file.
            return completeWith(part, '0');
        }
        unfinished.put(part.tid, part);
        unfinishedBytes += part.bytes.length;
        Limit.UNFINISHED_BYTES.check(unfinishedBytes);
        if (part.syscall.kind() != Kind.CLONE) {
            return null;
        }
        creating++;
        part.show(call);
        return Event.CREATING;
    }

    /** Returns where a closing marker such as {@code <unfinished ...>} begins, or -1. */
    private static int pause(byte[] b, int from, int to) {
        if (Lexer.endsWith(b, from, to, UNFINISHED)) {
            return to - UNFINISHED.length();
        }
        int marker =
                Lexer.endsWith(b, from, to, " ...>") ? Lexer.lastIndexOf(b, Math.max(from, to - 40), to, " <") : -1;
        // The name of a returned file can end in dots too, but its angle brackets are escaped.
        boolean real = marker >= 0 && Lexer.indexOf(b, marker + 2, to, "<") < 0;
        return real ? marker : -1;
    }

    /** Notes strace's announcement of a new task, which may break into a line, and returns where it begins or -1. */
    private int attached(byte[] b, int from, int to) {
        int message = Lexer.endsWith(b, from, to, " attached") ? Lexer.lastIndexOf(b, from, to, ATTACHED) : -1;
        if (message >= 0 && tally.calls > 0) {
            pids.created((int) Lexer.number(b, message + ATTACHED.length(), to));
        }
        return message;
    }

    private @Nullable Event resumed(int tid) {
        UnfinishedCall part = unfinished.get(tid);
        if (part == null || !part.syscall.name().equals(head.syscall.name())) {
            // An exec by another thread, or the call that was under way when the tracer attached, has no first half.
            tally.unreadable += head.syscall.kind() == Kind.EXEC || head.syscall.kind() == Kind.IGNORED ? 0 : 1;
            return null;
        }
        take(tid);
        int message = head.column ? -1 : attached(lines.buffer, head.body, head.end);
        int pause = pause(lines.buffer, head.body, head.end);
        part.append(lines.buffer, head.body, pause >= 0 ? pause : message >= 0 ? message : head.end);
        if (message >= 0) {
            interrupted = part;
            return null;
        }
        if (pause >= 0) {
            abandoned.add(part);
            return null;
        }
        Event event = complete(part);
        if (part.syscall.name().equals("sendmmsg")) {
            // strace prints these messages when the call returns.
            showLine(tid);
        }
        return event;
    }

    private @Nullable Event notice(int tid) {
        byte[] b = lines.buffer;
        String superseded = "+++ superseded by execve in pid ";
        if (head.shape == Shape.EXIT && abandon(tid)) {
            again = true;
            return null;
        }
        if (Lexer.startsWith(b, head.body, head.end, superseded)) {
            int thread = (int) Lexer.number(b, head.body + superseded.length(), head.end);
            UnfinishedCall exec = take(thread);
            pids.ended(thread);
            return exec == null ? null : completeWith(exec, '0');
        }
        showLine(tid);
        if (head.shape == Shape.SIGNAL) {
            return Event.SIGNAL;
        }
        pids.ended(tid);
        return Event.EXIT;
    }

    /** Handles the summary of {@code -C}, and the program's own output where it shares a stream with the trace. */
    private @Nullable Event other() {
        byte[] b = lines.buffer;
        int at = Lexer.skipSpaces(b, lines.start, head.end);
        boolean rest = at < head.end
                && (b[at] == ')' || b[at] == ',' || Lexer.startsWith(b, at, head.end, "<unfinished ...>"));
        UnfinishedCall part = interrupted;
        if (part != null && rest) {
            interrupted = null;
            int pause = pause(b, lines.start, head.end);
            part.append(b, lines.start, pause >= 0 ? pause : head.end);
            return pause >= 0 ? suspend(part, pause) : complete(part);
        }
        summary |=
                Lexer.startsWith(b, at, head.end, "% time ") || Lexer.startsWith(b, at, head.end, "System call usage");
        if (!summary && !(rest && tally.calls > 0 && !head.column)) {
            tally.unreadable++;
            if (tally.calls == 0 && tally.unreadable > Limit.LEADING_LINES.maximum()) {
                throw noTrace();
            }
        }
        return null;
    }

    private void showLine(int tid) {
        call.syscall = head.syscall;
        call.tid = tid;
        call.lastLine = lines.number();
        call.shownBy(lines.number(), lines.buffer, lines.start, lines.end);
    }

    /** Closes a call whose end the trace does not show. */
    private Event completeWith(UnfinishedCall part, char result) {
        part.append(new byte[] {')', ' ', '=', ' ', (byte) result}, 0, 5);
        return complete(part);
    }

    private Event complete(UnfinishedCall part) {
        part.show(call);
        call.lastLine = lines.number();
        if (part.bytes.length <= REUSED_BYTES && spare.size() < 256) {
            spare.add(part);
        }
        return returned();
    }

    private Event returned() {
        if (!head.column && call.syscall.kind() == Kind.CLONE && call.parse() && call.succeeded()) {
            pids.created(call.createdPid());
        } else if (!head.column && head.pid != LineHead.NO_PID && call.syscall.kind() == Kind.EXIT) {
            pids.ended(call.tid);
        }
        return Event.CALL;
    }

    private @Nullable UnfinishedCall take(int tid) {
        UnfinishedCall part = unfinished.get(tid);
        if (part != null) {
            unfinished.remove(tid);
            unfinishedBytes -= part.bytes.length;
            creating -= part.syscall.kind() == Kind.CLONE ? 1 : 0;
        }
        return part;
    }

    private boolean abandon(int tid) {
        UnfinishedCall part = take(tid);
        return part != null && abandoned.add(part);
    }

    private void abandonInterrupted() {
        if (interrupted != null) {
            tally.unreadable++;
            abandoned.add(interrupted);
            interrupted = null;
        }
    }

    /** Throws unless what was read is a trace that ends with a whole line. */
    public void requireWhole() {
        if (lines.number() == 0) {
            throw new BehaviorLockException(
                    label + " is empty: line 1 is missing. Record a trace with: strace -f -y -s 4096 -o FILE COMMAND");
        }
        if ((tally.known == 0 || !anyReturned) && !(tally.cutLine > 0 && head.shape == Shape.CALL)) {
            throw noTrace();
        }
        requireUncut();
    }

    public void requireUncut() {
        if (tally.cutLine > 0) {
            throw new BehaviorLockException(label + " is cut in the middle of line " + tally.cutLine
                    + ", so calls may be missing. Copy or record it again.");
        }
    }

    private BehaviorLockException noTrace() {
        return new BehaviorLockException(label + " is not strace output: there is no system call from line 1 to line "
                + lines.number() + ". Give the file that strace -o wrote, in its own encoding, plain or gzipped.");
    }
}
