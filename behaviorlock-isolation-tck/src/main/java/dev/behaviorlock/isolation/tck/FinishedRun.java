package dev.behaviorlock.isolation.tck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.StepResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The result and the trace of one plan. */
record FinishedRun(RunResult result, String trace) {
    String stdout() {
        return new String(result.stdout(), UTF_8);
    }

    String stderr() {
        return new String(result.stderr(), UTF_8);
    }

    List<StepResult> steps() {
        return result.steps();
    }

    StepResult step(int index) {
        return steps().get(index);
    }

    /** Returns what the workloads printed as {@code key=value}. */
    Map<String, String> facts() {
        Map<String, String> facts = new TreeMap<>();
        stdout().lines()
                .map(line -> line.split("=", 2))
                .filter(parts -> parts.length == 2)
                .forEach(parts -> facts.put(parts[0], parts[1]));
        return facts;
    }

    String fact(String key) {
        assertTrue(facts().containsKey(key), () -> "the workload did not print " + key + ": " + this);
        return facts().getOrDefault(key, "");
    }

    FinishedRun ended(RunOutcome outcome) {
        assertEquals(outcome, result.outcome(), this::toString);
        assertTrue(outcome == RunOutcome.COMPLETED || !result.detail().isBlank(), "the outcome has no cause");
        return this;
    }

    /** Asserts that the run completed and that its steps had these exit codes. */
    FinishedRun exited(Integer... codes) {
        ended(RunOutcome.COMPLETED);
        assertEquals(
                Stream.of(codes).map(Optional::of).toList(),
                result.steps().stream().map(StepResult::exitCode).toList(),
                this::toString);
        return this;
    }

    FinishedRun exceeded(Restriction limit) {
        ended(RunOutcome.LIMIT_EXCEEDED);
        assertEquals(Optional.of(limit), result.exceeded(), this::toString);
        return this;
    }

    /** For a limit at which calls merely fail: the backend may let the workload go on, or end the run. */
    FinishedRun completedOrExceeded(Restriction limit) {
        return result.outcome() == RunOutcome.COMPLETED ? this : exceeded(limit);
    }

    boolean denied(Restriction restriction) {
        return result.denials().stream().anyMatch(denial -> denial.restriction().equals(restriction));
    }

    boolean shows(String regex) {
        return Pattern.compile(regex).matcher(trace).find();
    }

    FinishedRun showing(String regex) {
        assertTrue(shows(regex), () -> "the trace lacks " + regex + ": " + this);
        return this;
    }

    @Override
    public String toString() {
        return result.outcome() + " " + result.detail() + " " + result.steps() + "\nstdout: " + tail(stdout())
                + "\nstderr: " + tail(stderr()) + "\ntrace: " + tail(trace);
    }

    private static String tail(String text) {
        return text.substring(Math.max(0, text.length() - 1200));
    }
}
