package dev.behaviorlock.isolation.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However a run ends, nothing of it stays. */
interface CleanUpChecks {
    private static void assertGone(Bench bench, String token, List<Path> cgroups) throws Exception {
        assertEquals(List.of(), bench.processes(token), "processes are left");
        assertEquals(List.of(), cgroups.stream().filter(Files::exists).toList(), "cgroups are left");
        assertEquals(List.of(), bench.contract.leftovers(), "the backend has leftovers");
    }

    private static void assertUnused(Path directory) throws IOException {
        assertEquals(List.of(), HostView.names(SecondJvm.temporary(directory)), "files are left");
        assertFalse(
                HostView.read(ProcessHandle.current().pid(), "mountinfo").contains(directory.toString()),
                "a mount is left");
    }

    @Test
    default void cancelsOnRevocation(Bench bench) throws Exception {
        String token = Bench.token();
        Trial trial = bench.trial("idle", token);
        RunRequest request = trial.request();
        try (Background<Seen> run = new Background<>(() -> trial.run(request))) {
            List<Path> cgroups = HostView.cgroups(bench.awaitIdle(trial, token));
            request.capabilities().revoke();
            run.get().ended(RunOutcome.CANCELLED);
            assertGone(bench, token, cgroups);
        }
    }

    @Test
    default void startsNothingAfterRevocation(Bench bench) throws Exception {
        Trial trial = bench.trial("print", "ran", "ran");
        RunRequest request = trial.request();
        request.capabilities().revoke();
        Seen seen = trial.run(request).ended(RunOutcome.CANCELLED);
        assertEquals(List.of(), seen.result().steps());
        assertEquals("", seen.stdout());
    }

    @Test
    default void stopsTheSandboxWhenInterrupted(Bench bench) throws Exception {
        String token = Bench.token();
        Trial trial = bench.trial("idle", token);
        try (Background<Seen> run = new Background<>(trial::run)) {
            List<Path> cgroups = HostView.cgroups(bench.awaitIdle(trial, token));
            run.interrupt();
            assertInstanceOf(
                    InterruptedException.class,
                    assertThrows(ExecutionException.class, run::get).getCause());
            assertGone(bench, token, cgroups);
        }
    }

    @Test
    default void printsNothingAndLeavesNoFileThreadOrDescriptor(Bench bench, @TempDir Path directory) throws Exception {
        assertEquals("", SecondJvm.run(directory, "repeat", bench.contract.getClass()));
        assertUnused(directory);
    }

    @Test
    default void leavesNoProcessWhenTheJvmIsKilledAndSweepsTheRest(Bench bench, @TempDir Path directory)
            throws Exception {
        String token = Bench.token();
        Process jvm = SecondJvm.start(directory, "idle", bench.contract.getClass(), token);
        List<Path> cgroups;
        List<ProcessHandle> helpers;
        try {
            long holder = bench.awaitIdle(jvm.toHandle(), token, () -> SecondJvm.hasTraced(directory));
            cgroups = HostView.cgroups(holder);
            helpers = Stream.concat(jvm.descendants(), ProcessHandle.of(holder).stream())
                    .toList();
        } finally {
            jvm.destroyForcibly().waitFor();
        }
        // A process that has ended and was not yet reaped has no arguments.
        HostView.await(
                "the sandbox's processes to end",
                () -> HostView.processes(token).isEmpty()
                        && helpers.stream()
                                .noneMatch(helper -> helper.isAlive()
                                        && !HostView.read(helper.pid(), "cmdline")
                                                .isEmpty()));
        assertEquals("", SecondJvm.run(directory, "once", bench.contract.getClass()));
        assertGone(bench, token, cgroups);
        assertUnused(directory);
    }
}
