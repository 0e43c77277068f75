package dev.behaviorlock.isolation.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** How steps start, end and are reported. */
interface StepChecks {
    @Test
    default void runsWithNoAuthorityAndNoTrace(ProbedBackend backend) throws Exception {
        Step step = Step.builder()
                .command(List.of(backend.node(), "-e", "process.exit(5)"))
                .build();
        new FinishedRun(
                        backend.runner.run(
                                RunRequest.builder().steps(List.of(step)).build()),
                        "")
                .exited(5);
    }

    @Test
    default void runsStepsInOrderOnOneFileSystemWhateverTheirExitCodes(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("write", "/work/a")
                .then("exit", "125")
                .then("exit", "137")
                .then("read", "/work/a")
                .run()
                .exited(0, 125, 137, 0);
        assertEquals("written", seen.fact("/work/a"));
    }

    @Test
    default void tellsASignalFromAnExitCode(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("die").then("exit", "0").run().ended(RunOutcome.COMPLETED);
        assertEquals(Optional.of("SIGKILL"), seen.step(0).signal());
        assertEquals(Optional.empty(), seen.step(0).exitCode());
        assertEquals(Optional.of(0), seen.step(1).exitCode());
    }

    @Test
    default void reportsACommandThatCannotStartAs127AndGoesOn(ProbedBackend backend) throws Exception {
        new PlannedRun(backend)
                .command("/work/absent")
                .command(ProbedBackend.WORKLOADS)
                .then("exit", "0")
                .with(step -> step.directory("/work/absent"))
                .then("exit", "0")
                .run()
                .exited(127, 127, 127, 0);
    }

    @Test
    default void passesArgumentsAndVariablesUntouched(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("context", "", "a b", "$HOME;`x`*", "'\"\\\n", "--", "é世")
                .with(step -> step.directory("/work/a b").environment(Map.of("A", "$B 'é'\n", "odd-name.x", "")))
                .input(Input.directory("/work/a b"))
                .granting(Capabilities.restricted()
                        .variable("A")
                        .variable("odd-name.x")
                        .variable("UNUSED"))
                .run()
                .exited(0);
        assertEquals(
                Map.of(
                        "arguments", "[\"\",\"a b\",\"$HOME;`x`*\",\"'\\\"\\\\\\n\",\"--\",\"é世\"]",
                        "directory", "/work/a b",
                        "stdin", "0",
                        "env.A", "\"$B 'é'\\n\"",
                        "env.odd-name.x", "\"\""),
                seen.facts());
    }

    @Test
    default void keepsTheOutputStreamsApart(ProbedBackend backend) throws Exception {
        FinishedRun seen =
                backend.plan("print", "a", "b").then("print", "c", "d").run().exited(0, 0);
        assertEquals("ac", seen.stdout());
        assertEquals("bd", seen.stderr());
    }

    @Test
    default void watchesADetachedChildDuringTheGracePeriod(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("detach", "later", "/work/late")
                .asking(request -> request.grace(HostView.PATIENCE))
                .run()
                .exited(0)
                .showing("open\\w*\\(.*\"/work/late\"");
        assertEquals(List.of(), seen.result().survivors());
    }

    @Test
    default void listsAndKillsWhatOutlivesTheGracePeriod(ProbedBackend backend) throws Exception {
        String token = ProbedBackend.token();
        FinishedRun seen =
                backend.plan("detach", "idle", token).then("exit", "0").run().exited(0, 0);
        assertEquals(1, seen.result().survivors().size(), seen::toString);
        seen.showing("(?m)^" + seen.result().survivors().get(0) + " +execve\\(.*\"idle\", \"" + token);
        assertEquals(List.of(), backend.processes(token));
    }
}
