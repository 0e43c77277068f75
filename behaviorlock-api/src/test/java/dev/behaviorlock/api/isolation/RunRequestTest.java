package dev.behaviorlock.api.isolation;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class RunRequestTest {
    private static Step.Builder step() {
        return Step.builder().command(List.of("/bin/true")).directory("/");
    }

    private static RunRequest.Builder request() {
        return RunRequest.builder()
                .steps(List.of(step().build()))
                .capabilities(Capabilities.restricted().scratch("/work").build());
    }

    private static void assertRejected(String because, Executable attempt) {
        String message = assertThrows(IllegalArgumentException.class, attempt).getMessage();
        assertTrue(message.contains(because), message);
    }

    @Test
    void usesNothingThatWasNotGranted() {
        Step withVariable = step().environment(Map.of("A", "1")).build();
        assertRejected("not granted", request().steps(List.of(withVariable))::build);
        assertRejected("/workshop", request().inputs(List.of(Input.directory("/workshop")))::build);
        assertRejected("/etc/passwd", request().outputs(Map.of("/etc/passwd", 1L))::build);
        assertRejected("go together", request().gateway(connection -> {})::build);
    }

    @Test
    void aStepNamesItsProgramAbsolutelyAndHoldsNoNul() {
        assertRejected("absolute", step().command(List.of("true"))::build);
        assertRejected("NUL", step().command(List.of("/bin/true", "a\0b"))::build);
        assertRejected("needs a step", request().steps(List.of())::build);
    }

    @Test
    void noLimitCanBeSwitchedOff() {
        assertRejected("positive", Limits.builder().wallTime(Duration.ZERO)::build);
        assertRejected("positive", Limits.builder().diskBytes(0)::build);
        assertRejected("positive", Limits.builder().memoryBytes(-1)::build);
    }

    @Test
    void aBackendRefusesAFeatureThatItDoesNotName() {
        Feature later = Feature.of("of-a-later-release");
        RunRequest request =
                request().demanded(Set.of(later)).build().toBuilder().build();
        request.requireOffered("new", Set.of(later));
        String message = assertThrows(
                        RequestRefusedException.class, () -> request.requireOffered("old", Set.of(Feature.GATEWAY)))
                .getMessage();
        assertTrue(message.startsWith("the old backend does not offer 'of-a-later-release'"), message);
    }

    @Test
    void noBoundIsNegative() {
        assertRejected("negative", request().grace(Duration.ofSeconds(-1))::build);
        assertRejected("negative", request().outputs(Map.of("/work/a", -1L))::build);
    }

    @Test
    void aResultNamesALimitExactlyWhenOneWasExceeded() {
        RunResult.Builder result = RunResult.builder()
                .enforcement(EnforcementReport.builder().backend("b").build());
        assertRejected("go together", result.outcome(RunOutcome.LIMIT_EXCEEDED)::build);
        assertRejected("go together", result.outcome(RunOutcome.COMPLETED).exceeded(Restriction.MEMORY)::build);
    }
}
