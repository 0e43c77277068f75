package dev.behaviorlock.isolation.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.StepResult;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Orders of lines that a real tracer produces too seldom to wait for. */
class RunMonitorTest {
    private static final String READY = "9     openat(AT_FDCWD</>, \"/home/user/secret\", O_PATH) = 3\n10    chdir(\""
            + Supervisor.READY + "\") = -1 ENOENT (No such file or directory)\n";
    private static final String STARTED = READY + """
            10    clone(flags=SIGCHLD) = 2 /* 11 in strace's PID NS */
            11    execve("/a", ["/a"], 0x1 /* 0 vars */) = 0
            """;
    private static final String ENDED = """
            11    +++ exited with 0 +++
            10    +++ exited with 0 +++
            9     +++ exited with 0 +++
            """;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

    private RunResult follow(int steps, String trace) {
        Step step = Step.builder().command(List.of("/a")).build();
        Capabilities granted = Capabilities.restricted().processCreation().build();
        try (RunMonitor monitor = new RunMonitor(RunRequest.builder()
                .capabilities(granted)
                .steps(Collections.nCopies(steps, step))
                .traceSink(kept)
                .build())) {
            monitor.readTrace(new ByteArrayInputStream(trace.getBytes(ISO_8859_1)));
            assertTrue(monitor.drain(Duration.ofMinutes(1)));
            return monitor.result()
                    .enforcement(new EnforcementReport("test", granted.profile(), List.of()))
                    .build();
        }
    }

    @Test
    void aRootIsTheSupervisorsChildEvenIfAnotherProcessExecutesTheCommandFirst() {
        RunResult result = follow(1, READY + """
                10    clone(flags=SIGCHLD <unfinished ...>
                12    execve("/a", ["/a"], 0x1 /* 0 vars */) = 0
                12    +++ exited with 0 +++
                11    set_robust_list(0x1, 24) = 0
                11    execve("/a", ["/a"], 0x1 /* 0 vars */) = 0
                11    +++ exited with 3 +++
                10    <... clone resumed>) = 2 /* 11 in strace's PID NS */
                10    +++ exited with 0 +++
                """);
        assertEquals(RunOutcome.COMPLETED, result.outcome());
        assertEquals(
                List.of(StepResult.builder()
                        .rootPid(11)
                        .startLine(4)
                        .exitCode(3)
                        .build()),
                result.steps());
        assertTrue(kept.toString(ISO_8859_1).lines().toList().get(3).startsWith("11    execve("));
    }

    @Test
    void keepsEveryLineOfTheWorkloadButPrivateMappings() {
        String shared = "11    mmap(NULL, 1, PROT_WRITE, MAP_SHARED, 3</a>, 0 <unfinished ...>\n";
        String resumed = "11    <... mmap resumed>) = 0x2\n";
        follow(
                1,
                STARTED
                        + shared.replace("SHARED", "PRIVATE")
                        + resumed.replace("0x2", "0x1")
                        + shared
                        + resumed
                        + ENDED);
        assertEquals(
                STARTED.substring(READY.length()) + shared + resumed + ENDED.substring(0, ENDED.indexOf("9  ")),
                kept.toString(ISO_8859_1));
    }

    @Test
    void textThatTheWorkloadChoseIsNoDenialAndNoEnd() {
        RunResult result = follow(1, STARTED + """
                11    openat(AT_FDCWD</>, "+++ exited with 9 +++", O_RDONLY) = 3</a = -1 EROFS (x) (INJECTED)>
                11    openat(AT_FDCWD</>, "b", O_RDONLY) = 3</b = -1 EROFS (x>(deleted)
                11    mkdir(" = -1 EMFILE (x)", 0777) = -1 EROFS (Read-only file system)
                """ + ENDED);
        assertEquals(Optional.of(0), result.steps().get(0).exitCode());
        assertEquals(
                List.of("mkdir"),
                result.denials().stream().map(denial -> denial.operation()).toList());
        assertEquals(Restriction.FILESYSTEM, result.denials().get(0).restriction());
    }

    @Test
    void aTraceThatStopsEarlyIsIncompleteAndKeepsWholeLines() {
        assertEquals(
                RunOutcome.TRACE_INCOMPLETE,
                follow(1, STARTED + "11    +++ exited with 0 +++\n12    openat(")
                        .outcome());
        assertTrue(kept.toString(ISO_8859_1).endsWith("+++\n"));
    }

    @Test
    void aLineWithoutAThreadIsNoTrace() {
        assertEquals(
                RunOutcome.TRACE_INCOMPLETE,
                follow(1, STARTED + "garbage\n" + ENDED).outcome());
    }

    @Test
    void aStepThatNeverRanIsAFailure() {
        assertEquals(RunOutcome.BACKEND_FAILURE, follow(2, STARTED + ENDED).outcome());
    }

    @Test
    void aStepKilledBeforeItsCommandIsAFailure() {
        RunResult result = follow(1, READY + """
                10    clone(flags=SIGCHLD) = 2 /* 11 in strace's PID NS */
                11    +++ killed by SIGKILL +++
                10    +++ exited with 0 +++
                """);
        assertEquals(RunOutcome.BACKEND_FAILURE, result.outcome());
    }

    @Test
    void aReusedNumberIsNotTheOldStep() {
        RunResult result = follow(1, STARTED + "11    +++ exited with 5 +++\n" + ENDED);
        assertEquals(Optional.of(5), result.steps().get(0).exitCode());
    }
}
