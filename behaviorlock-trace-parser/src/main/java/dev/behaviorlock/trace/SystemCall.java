package dev.behaviorlock.trace;

import dev.behaviorlock.trace.syntax.Bytes;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CallOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One system call, whole even where strace split it across lines. Instances are immutable. */
public final class SystemCall {
    private final long line;
    private final long pid;
    private final String name;
    private final List<Argument> arguments;
    private final @Nullable Long result;
    private final long translatedResult;
    private final @Nullable String resultAnnotation;
    private final @Nullable String errno;

    SystemCall(Call call) {
        line = call.line();
        pid = call.tid();
        name = call.syscall().name();
        List<Argument> read = new ArrayList<>();
        for (int i = 0; i < call.count(); i++) {
            read.add(new Argument(call.value(i)));
        }
        arguments = List.copyOf(read);
        result = call.outcome() == CallOutcome.UNKNOWN ? null : call.result();
        translatedResult = call.translatedResult();
        resultAnnotation = call.resultAnnotation();
        errno = call.errno();
    }

    /** Returns the number, counted from 1, of the line that shows its arguments. */
    public long line() {
        return line;
    }

    /** Returns the id of the calling thread, or 0 for the first task of a trace whose first lines have no id. */
    public long pid() {
        return pid;
    }

    /** Returns its name as strace wrote it, such as {@code openat}. */
    public String name() {
        return name;
    }

    /** Returns its arguments. A call that never returned may lack the last ones. */
    public List<Argument> arguments() {
        return arguments;
    }

    /** Returns what it returned, which is -1 for an error; empty when the trace does not show it returning. */
    public Optional<Long> result() {
        return Optional.ofNullable(result);
    }

    /**
     * Returns the result of a call such as {@code clone} as {@link #pid()} numbers it. That differs from {@link #result()}
     * when the caller is in another pid namespace than strace.
     */
    public Optional<Long> resultAsPid() {
        return translatedResult > 0 ? Optional.of(translatedResult) : result().filter(id -> id > 0);
    }

    /** Returns what {@code -y} says that a returned descriptor is. */
    public Optional<String> resultAnnotation() {
        return Optional.ofNullable(resultAnnotation).map(Bytes::show);
    }

    /** Returns the name of its error, such as {@code ENOENT}. */
    public Optional<String> errno() {
        return Optional.ofNullable(errno);
    }

    @Override
    public String toString() {
        return line + ": " + pid + " " + name + arguments + " = "
                + (errno != null ? errno : result != null ? result : "?");
    }
}
