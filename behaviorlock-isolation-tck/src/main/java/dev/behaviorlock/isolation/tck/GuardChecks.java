package dev.behaviorlock.isolation.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.StepResult;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** Each way out of observation fails or ends the process, and shows in the trace. */
interface GuardChecks {
    private static FinishedRun refused(ProbedBackend backend, String call) throws InterruptedException {
        FinishedRun seen = backend.calling(call).run().ended(RunOutcome.COMPLETED);
        StepResult step = seen.step(0);
        assertTrue(
                step.exitCode().equals(Optional.of(1)) || step.signal().isPresent(),
                () -> call + " was not refused: " + seen);
        return seen;
    }

    private static void guarded(ProbedBackend backend, String call, String name) throws InterruptedException {
        FinishedRun seen = refused(backend, call);
        String pid = "(?m)^" + seen.step(0).rootPid() + " +";
        seen.showing(pid + "(" + name + "\\(.*INJECTED|.*SIGSYS)");
        assertTrue(seen.denied(Restriction.GUARDS), () -> "the denial of " + call + " is not listed");
    }

    @Test
    default void refusesIoUring(ProbedBackend backend) throws Exception {
        guarded(backend, "io_uring", "io_uring_setup");
    }

    @Test
    default void refusesTheWorkloadsOwnSeccompFilter(ProbedBackend backend) throws Exception {
        guarded(backend, "seccomp", "seccomp");
        guarded(backend, "prctl", "prctl");
    }

    @Test
    default void refusesAnUntracedChild(ProbedBackend backend) throws Exception {
        guarded(backend, "untraced", "clone");
        // Its flags are in memory, where no filter can read them; and every C library tries it and falls back.
        refused(backend, "clone3");
    }

    @Test
    default void refusesToAlterAProcess(ProbedBackend backend) throws Exception {
        guarded(backend, "ptrace", "ptrace");
        guarded(backend, "vm-write", "process_vm_writev");
        backend.requireOwnProcesses();
        assertEquals("", backend.plan("memoryOfOthers").run().fact("writable"));
    }

    @Test
    default void refusesANewUserNamespace(ProbedBackend backend) throws Exception {
        refused(backend, "unshare");
        refused(backend, "clone-user");
    }

    @Test
    default void endsAProcessThatCallsAsAnotherArchitecture(ProbedBackend backend) throws Exception {
        Assumptions.assumeTrue(backend.toolchain().architecture().equals("x86_64"), "only x86_64 can");
        // A kernel without the 32-bit entry answers with a fault before any filter is asked.
        refused(backend, "32-bit").showing("killed by SIG(SYS|SEGV)");
        refused(backend, "x32").showing("killed by SIGSYS");
    }
}
