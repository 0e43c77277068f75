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
    private static Seen refused(Bench bench, String call) throws InterruptedException {
        Seen seen = bench.calling(call).run().ended(RunOutcome.COMPLETED);
        StepResult step = seen.result().steps().get(0);
        assertTrue(
                step.exitCode().equals(Optional.of(1)) || step.signal().isPresent(),
                () -> call + " was not refused: " + seen);
        return seen;
    }

    private static void guarded(Bench bench, String call, String name) throws InterruptedException {
        Seen seen = refused(bench, call);
        String pid = "(?m)^" + seen.result().steps().get(0).rootPid() + " +";
        seen.showing(pid + "(" + name + "\\(.*INJECTED|.*SIGSYS)");
        assertTrue(seen.denied(Restriction.GUARDS), () -> "the denial of " + call + " is not listed");
    }

    @Test
    default void refusesIoUring(Bench bench) throws Exception {
        guarded(bench, "io_uring", "io_uring_setup");
    }

    @Test
    default void refusesTheWorkloadsOwnSeccompFilter(Bench bench) throws Exception {
        guarded(bench, "seccomp", "seccomp");
        guarded(bench, "prctl", "prctl");
    }

    @Test
    default void refusesAnUntracedChild(Bench bench) throws Exception {
        guarded(bench, "untraced", "clone");
        // Its flags are in memory, where no filter can read them; and every C library tries it and falls back.
        refused(bench, "clone3");
    }

    @Test
    default void refusesToAlterAProcess(Bench bench) throws Exception {
        guarded(bench, "ptrace", "ptrace");
        guarded(bench, "vm-write", "process_vm_writev");
        bench.requireOwnProcesses();
        assertEquals("", bench.trial("memoryOfOthers").run().fact("writable"));
    }

    @Test
    default void refusesANewUserNamespace(Bench bench) throws Exception {
        refused(bench, "unshare");
        refused(bench, "clone-user");
    }

    @Test
    default void endsAProcessThatCallsAsAnotherArchitecture(Bench bench) throws Exception {
        Assumptions.assumeTrue(bench.toolchain().architecture().equals("x86_64"), "only x86_64 can");
        // A kernel without the 32-bit entry answers with a fault before any filter is asked.
        refused(bench, "32-bit").showing("killed by SIG(SYS|SEGV)");
        refused(bench, "x32").showing("killed by SIGSYS");
    }
}
