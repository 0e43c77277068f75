package dev.behaviorlock.trace;

import dev.behaviorlock.trace.syntax.Bytes;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CallOutcome;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * One system call, whole even where strace split it across lines.
 *
 * @param line the number, counted from 1, of the line that shows its arguments
 * @param pid the id of the calling thread, or 0 for the first task of a trace whose first lines have no id
 * @param name its name as strace wrote it, such as {@code openat}
 * @param arguments its arguments; a call that never returned may lack the last ones
 * @param result what it returned, which is -1 for an error; empty when the trace does not show it returning
 * @param resultAsPid the result of a call such as {@code clone} as {@code pid} numbers it, which differs from {@code result}
 *     when the caller is in another pid namespace than strace
 * @param resultAnnotation what {@code -y} says that a returned descriptor is
 * @param errno the name of its error, such as {@code ENOENT}
 */
public record SystemCall(
        long line,
        long pid,
        String name,
        List<Argument> arguments,
        Optional<Long> result,
        Optional<Long> resultAsPid,
        Optional<String> resultAnnotation,
        Optional<String> errno) {
    static SystemCall of(Call call) {
        Argument[] arguments = new Argument[call.count()];
        Arrays.setAll(arguments, i -> new Argument(call.value(i)));
        Optional<Long> result = call.outcome() == CallOutcome.UNKNOWN ? Optional.empty() : Optional.of(call.result());
        long translated = call.translatedResult();
        return new SystemCall(
                call.line(),
                call.tid(),
                call.syscall().name(),
                List.of(arguments),
                result,
                translated > 0 ? Optional.of(translated) : result.filter(id -> id > 0),
                Optional.ofNullable(call.resultAnnotation()).map(Bytes::show),
                Optional.ofNullable(call.errno()));
    }

    @Override
    public String toString() {
        return line + ": " + pid + " " + name + arguments + " = "
                + errno.orElse(result.map(String::valueOf).orElse("?"));
    }
}
