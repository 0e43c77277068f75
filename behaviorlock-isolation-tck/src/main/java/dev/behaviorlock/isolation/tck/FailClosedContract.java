package dev.behaviorlock.isolation.tck;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a backend MUST do where it cannot isolate: explain, and run nothing. */
public abstract class FailClosedContract {
    /** For subclasses. */
    protected FailClosedContract() {}

    /** Returns a backend that cannot start a sandbox, by its nature or because it was set up so. */
    protected abstract IsolatedRunner runner();

    @Test
    void probeGivesCauseAndRemedy() {
        IsolatedRunner runner = runner();
        Availability answer = runner.probe();
        assertFalse(answer.isUsable(), "the probe said yes");
        assertEquals(runner.id(), answer.backend());
        assertFalse(answer.cause().isBlank(), "the probe gave no cause");
        assertFalse(answer.remedy().isBlank(), "the probe gave no remedy");
    }

    @Test
    void neverFallsBackToTheHost(@TempDir Path directory) {
        Path witness = directory.resolve("ran");
        Step step = Step.builder()
                .command(List.of("/bin/mkdir", witness.toString()))
                .build();
        RunRequest request = RunRequest.builder().steps(List.of(step)).build();
        assertAll(
                () -> assertThrows(IsolationUnavailableException.class, () -> runner().run(request)),
                () -> assertFalse(Files.exists(witness), "the step ran on the host"));
    }
}
