package dev.behaviorlock.isolation.bwrap;

import static dev.behaviorlock.isolation.bwrap.Runs.output;
import static dev.behaviorlock.isolation.bwrap.Runs.perl;
import static dev.behaviorlock.isolation.bwrap.Runs.request;
import static dev.behaviorlock.isolation.bwrap.Runs.runner;
import static dev.behaviorlock.isolation.bwrap.Runs.shell;
import static dev.behaviorlock.isolation.bwrap.Runs.workspace;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.isolation.support.Supervisor;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The workload is the same user as the supervisor, and still cannot speak for it or stop it. */
class SupervisorTest {
    private static RunResult run(Step... steps) throws InterruptedException {
        return runner().run(request(workspace(), steps).build());
    }

    @Test
    void signalsDoNotKeepTheNextStepFromRunning() throws Exception {
        Step signals = perl("for $signal (qw(STOP INT TERM KILL)) { kill $signal, $_ for 1, -1 }");
        assertEquals("ran", output(run(signals, shell("echo ran"))));
    }

    @Test
    void limitsCannotBeSetForLaterSteps() throws Exception {
        Step lowers = shell("prlimit --pid 1 --fsize=0 2>/dev/null || echo refused");
        assertEquals("refused\nwritten", output(run(lowers, shell("echo written > a; cat a"))));
    }

    @Test
    void itsDescriptorsAndMemoryAreClosed() throws Exception {
        Step opens = perl("print grep { open my $file, '<', \"/proc/1/$_\" } qw(fd/0 fd/1 fd/100 mem environ)");
        assertEquals("", output(run(opens)));
    }

    @Test
    void sayingReadyMakesNoSupervisor() throws Exception {
        RunResult result = run(perl("chdir '" + Supervisor.READY + "'; fork or exit 7; wait; exit 3"), shell("exit 4"));
        assertEquals(
                List.of(3, 4),
                result.steps().stream()
                        .map(step -> step.exitCode().orElseThrow())
                        .toList());
    }

    @Test
    void takingEveryProcessFromTheNextStepIsNoCompletedRun() throws Exception {
        Step fills = perl("fork and do { select undef, undef, undef, 0.3; exit };"
                + " while (1) { (fork // 1) or do { sleep 60; exit } }");
        Step[] steps = new Step[200];
        Arrays.fill(steps, perl("1"));
        steps[0] = fills;
        Limits limits = Limits.builder().processes(8).build();
        RunResult result =
                runner().run(request(workspace().limits(limits), steps).build());
        assertEquals(Optional.of(Restriction.PROCESSES), result.exceeded());
    }

    @Test
    void aStepWhoseDirectoryWasRemovedHasNoStartLine() throws Exception {
        Step inside = shell("echo ran").toBuilder().directory("/work/a").build();
        RunResult result = run(shell("mkdir a; chmod 0 a"), inside);
        assertEquals(Optional.of(127), result.steps().get(1).exitCode());
        assertEquals(0, result.steps().get(1).startLine());
    }

    @Test
    void aStepStartsWithPlainSignalsAndCanOpenItsStreamsByName() throws Exception {
        String seen = output(run(
                Runs.command("/bin/grep", "-E", "Sig(Blk|Ign)", "/proc/self/status"),
                shell("echo by name > /dev/stdout")));
        assertEquals("SigBlk:\t0000000000000000\nSigIgn:\t0000000000000000\nby name", seen);
    }

    @Test
    void aProcessThatClosesItsMemoryIsStillRead() throws Exception {
        int prctl = System.getProperty("os.arch").equals("aarch64") ? 167 : 157;
        ByteArrayOutputStream trace = new ByteArrayOutputStream();
        Step closes = perl("syscall(" + prctl + ", 4, 0, 0, 0, 0) == 0 or die; fork or exit; open F, '/ab' . 'sent'");
        output(runner().run(request(workspace(), closes).traceSink(trace).build()));
        assertTrue(trace.toString(UTF_8).contains("\"/absent\""));
        assertTrue(trace.toString(UTF_8).contains(" = 3 /* "), "the child's id is not translated");
    }

    @Test
    void theTraceHoldsNothingOfTheSetUp() throws Exception {
        ByteArrayOutputStream trace = new ByteArrayOutputStream();
        output(runner().run(request(
                        workspace(), shell("cat /proc/self/cgroup >&2; ! grep behaviorloc[k] /proc/self/cgroup"))
                .traceSink(trace)
                .build()));
        assertTrue(trace.toString(UTF_8).contains("execve(\"/bin/sh\""));
        assertFalse(trace.toString(UTF_8).contains("bwrap"));
    }
}
