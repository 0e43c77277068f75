package dev.behaviorlock.isolation.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.behaviorlock.api.isolation.RunOutcome;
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
    private static void assertGone(ProbedBackend backend, String token, List<Path> cgroups) throws Exception {
        assertEquals(List.of(), backend.processes(token), "processes are left");
        assertEquals(List.of(), cgroups.stream().filter(Files::exists).toList(), "cgroups are left");
        assertEquals(List.of(), backend.contract.leftovers(), "the backend has leftovers");
    }

    private static void assertUnused(Path directory) throws IOException {
        assertEquals(List.of(), HostView.names(SecondJvm.temporary(directory)), "files are left");
        String mounts = HostView.read(ProcessHandle.current().pid(), "mountinfo");
        assertFalse(mounts.contains(directory.toString()), "a mount is left");
    }

    @Test
    default void cancelsOnRevocation(ProbedBackend backend) throws Exception {
        String token = ProbedBackend.token();
        PlannedRun plan = backend.plan("idle", token);
        try (BackgroundTask<FinishedRun> run = new BackgroundTask<>(plan::run)) {
            List<Path> cgroups = HostView.cgroups(backend.awaitIdle(plan, token));
            plan.request().capabilities().revoke();
            run.get().ended(RunOutcome.CANCELLED);
            assertGone(backend, token, cgroups);
        }
    }

    @Test
    default void startsNothingAfterRevocation(ProbedBackend backend) throws Exception {
        PlannedRun plan = backend.plan("print", "ran", "ran");

        plan.request().capabilities().revoke();
        FinishedRun seen = plan.run().ended(RunOutcome.CANCELLED);
        assertEquals(List.of(), seen.steps());
        assertEquals("", seen.stdout());
    }

    @Test
    default void stopsTheSandboxWhenInterrupted(ProbedBackend backend) throws Exception {
        String token = ProbedBackend.token();
        PlannedRun plan = backend.plan("idle", token);
        try (BackgroundTask<FinishedRun> run = new BackgroundTask<>(plan::run)) {
            List<Path> cgroups = HostView.cgroups(backend.awaitIdle(plan, token));
            run.interrupt();
            ExecutionException ended = assertThrows(ExecutionException.class, run::get);
            assertInstanceOf(InterruptedException.class, ended.getCause());
            assertGone(backend, token, cgroups);
        }
    }

    @Test
    default void printsNothingAndLeavesNoFileThreadOrDescriptor(ProbedBackend backend, @TempDir Path directory)
            throws Exception {
        assertEquals("", SecondJvm.run(directory, "repeat", backend.contract.getClass()));
        assertUnused(directory);
    }

    @Test
    default void leavesNoProcessWhenTheJvmIsKilledAndSweepsTheRest(ProbedBackend backend, @TempDir Path directory)
            throws Exception {
        String token = ProbedBackend.token();
        Process jvm = SecondJvm.start(directory, "idle", backend.contract.getClass(), token);
        List<Path> cgroups;
        List<ProcessHandle> helpers;
        try {
            long holder = backend.awaitIdle(jvm.toHandle(), token, () -> SecondJvm.hasTraced(directory));
            cgroups = HostView.cgroups(holder);
            helpers = Stream.concat(jvm.descendants(), ProcessHandle.of(holder).stream())
                    .toList();
        } finally {
            jvm.destroyForcibly().waitFor();
        }
        HostView.await(
                "the sandbox's processes to end",
                HostView.PATIENCE,
                () -> HostView.processes(token).isEmpty() && helpers.stream().noneMatch(HostView::isRunning));
        assertEquals("", SecondJvm.run(directory, "once", backend.contract.getClass()));
        assertGone(backend, token, cgroups);
        assertUnused(directory);
    }
}
