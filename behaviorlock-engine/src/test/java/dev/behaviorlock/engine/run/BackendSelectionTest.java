package dev.behaviorlock.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.engine.Policy;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class BackendSelectionTest {
    private final RecordingRunner broken = new RecordingRunner("broken", 9, false);
    private final RecordingRunner first = new RecordingRunner("first", 5, true);
    private final RecordingRunner second = new RecordingRunner("second", 1, true);

    private static Engine engine(Policy policy, IsolatedRunner... runners) {
        return new Engine(policy, List.of(runners), Integer.MAX_VALUE);
    }

    private static String refusal(Engine engine) {
        return assertThrows(IsolationUnavailableException.class, engine::toolchain)
                .getMessage();
    }

    @Test
    void theUsableBackendOfTheHighestPriorityIsProbedOnceAndUsed() {
        Engine engine = engine(Policy.standard(), second, broken, first);
        assertEquals("first", engine.toolchain().backend());
        assertEquals("first", engine.toolchain().backend());
        assertEquals(List.of("probe"), first.calls);
        assertEquals(List.of(), second.calls);
    }

    @Test
    void anExplicitChoiceOutranksPriority() {
        assertEquals(
                "second",
                engine(Policy.builder().backend("second").build(), first, second)
                        .toolchain()
                        .backend());
    }

    @Test
    void aBackendThatIsChosenOnlyByNameIsOtherwiseNotEvenProbed() {
        first.onlyByName = true;
        assertEquals(
                "second", engine(Policy.standard(), first, second).toolchain().backend());
        assertEquals(List.of(), first.calls);

        Policy named = Policy.builder()
                .backend("first")
                .runnerImage("mine")
                .backendOptions(Map.of("accel", "tcg"))
                .build();
        assertEquals("first", engine(named, first, second).toolchain().backend());
        assertEquals(Map.of("accel", "tcg", "image", "mine"), first.options);
    }

    @Test
    void aPolicyFileGivesOptionsToItsBackendButNamesNoProgram() {
        Function<String, Policy> parse =
                json -> Policy.parse(json.replace('\'', '"').getBytes(UTF_8), "policy.json");

        assertEquals(
                Map.of("accel", "tcg"),
                parse.apply("{'backend': 'vm', 'backendOptions': {'accel': 'tcg'}}")
                        .backendOptions());
        Map.of(
                        "{'backendOptions': {'accel': 'tcg'}}",
                        "none is named",
                        "{'backend': 'vm', 'backendOptions': {'qemu': './mine'}}",
                        "must be one word")
                .forEach((json, cause) -> assertTrue(
                        assertThrows(BehaviorLockException.class, () -> parse.apply(json))
                                .getMessage()
                                .contains(cause),
                        json));
    }

    @Test
    void anExplicitChoiceNeverFallsThrough() {
        assertTrue(refusal(engine(Policy.builder().backend("broken").build(), broken, first))
                .contains("broken is broken"));
        assertTrue(refusal(engine(Policy.builder().backend("typo").build(), broken, first))
                .contains("broken, first"));
        assertEquals(List.of(), first.calls);
    }

    @Test
    void everyRefusalIsListedWithItsCauseAndRemedy() {
        String message = refusal(engine(Policy.standard(), broken, new RecordingRunner("other", 0, false)));
        for (String part : List.of("broken is broken", "mend broken", "other is broken", "mend other")) {
            assertTrue(message.contains(part), message);
        }
    }

    @Test
    void duplicateIdsAreAnError() {
        assertTrue(refusal(engine(Policy.standard(), first, new RecordingRunner("first", 0, true)))
                .contains("two backends"));
    }

    @Test
    void anImageIsRefusedByABackendWithoutImages() {
        Engine engine =
                engine(Policy.builder().backend("first").runnerImage("mine:1").build(), first);
        assertThrows(RequestRefusedException.class, engine::toolchain);
    }

    @Test
    void installedBackendsAreFoundOnTheClassPath() {
        assertEquals(
                List.of("bwrap", "unavailable"),
                Backends.installed().stream().map(IsolatedRunner::id).sorted().toList());
    }

    @Test
    void aBackendThatWritesAnotherDialectIsNotUsed() {
        first.dialect = 2;
        assertTrue(refusal(engine(Policy.standard(), first)).contains("dialect 2"));
    }
}
