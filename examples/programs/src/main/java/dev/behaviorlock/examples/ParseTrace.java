package dev.behaviorlock.examples;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.trace.SystemCall;
import dev.behaviorlock.trace.TraceNormalizer;
import dev.behaviorlock.trace.TraceReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Counts the calls of any strace output and lists its behaviors, with the parser alone. Argument: TRACE. */
public final class ParseTrace {
    private ParseTrace() {}

    public static void main(String[] args) {

        Path trace = Path.of(args[0]);
        Map<String, Integer> counts = new TreeMap<>();
        try (TraceReader reader = TraceReader.open(trace)) {
            for (Optional<SystemCall> call = reader.next(); call.isPresent(); call = reader.next()) {
                counts.merge(call.get().name(), 1, Integer::sum);
            }
        }
        System.out.println(counts);

        Subject subject = Subject.builder().name("tool").version("1.0.0").build();
        for (Behavior behavior : new TraceNormalizer().profile(trace, subject).behaviors()) {
            System.out.println(behavior.type() + " " + behavior.target());
        }
    }
}
