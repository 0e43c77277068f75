package dev.behaviorlock.trace;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.trace.syntax.CallCursor;
import dev.behaviorlock.trace.syntax.Limit;
import dev.behaviorlock.trace.syntax.LineReader;
import dev.behaviorlock.trace.syntax.StringCache;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Streams the system calls of one trace, plain or gzipped, in the order in which they ended. {@code docs/behaviors.md}
 * lists the dialects and limits. A reader is for one thread.
 */
public final class TraceReader implements AutoCloseable {
    private final InputStream input;
    private final String name;
    private final CallCursor cursor;

    private TraceReader(InputStream input, String name) {
        this.input = input;
        this.name = name;
        this.cursor = new CallCursor("", name, new LineReader(input), new StringCache(), 0, true);
    }

    /**
     * Opens a trace file.
     *
     * @throws BehaviorLockException if it cannot be opened
     */
    public static TraceReader open(Path file) {
        try {
            return new TraceReader(Files.newInputStream(file), file.toString());
        } catch (IOException e) {
            throw LineReader.unreadable(file.toString(), e);
        }
    }

    /** Reads from a stream, which closing the reader closes. Errors call it by the given name. */
    public static TraceReader of(InputStream input, String name) {
        return new TraceReader(input, name);
    }

    /**
     * Returns the next call, or nothing at the end.
     *
     * @throws BehaviorLockException if the input is unreadable, empty, no trace, cut in a line, or passes a limit
     */
    public Optional<SystemCall> next() {
        try {
            for (CallCursor.Event event = cursor.next(); event != CallCursor.Event.END; event = cursor.next()) {
                if (event == CallCursor.Event.CALL) {
                    if (!cursor.call().parse()) {
                        cursor.tally().unreadable++;
                    }
                    return Optional.of(SystemCall.of(cursor.call()));
                }
            }
            cursor.requireWhole();
            return Optional.empty();
        } catch (IOException e) {
            throw LineReader.unreadable(name, e);
        } catch (Limit.Exceeded e) {
            throw e.at(name, cursor.line());
        }
    }

    /** Returns the remaining calls, read as the stream asks for them. Its operations throw what {@link #next()} does. */
    public Stream<SystemCall> calls() {
        // The empty seed keeps the first call unread until the stream asks for it.
        return Stream.iterate(Optional.<SystemCall>empty(), previous -> next())
                .skip(1)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow);
    }

    /** Returns how many lines so far were not understood, such as the traced program's own output. */
    public long unreadableLines() {
        return cursor.tally().unreadable;
    }

    @Override
    public void close() {
        try {
            input.close();
        } catch (IOException e) {
            throw LineReader.unreadable(name, e);
        }
    }
}
