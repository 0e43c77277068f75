package dev.behaviorlock.isolation.tck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.StepResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The trace is whole, in the dialect, and out of the workload's reach. */
interface TraceChecks {
    @Test
    default void tracesEveryKindOfCallInEveryProcessAndThread(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("busy", "/work/d").run().exited(0);
        Stream.of(
                        "mkdir\\w*\\(.*\"/work/d\"",
                        "fchmod\\(\\d+</work/d/made>",
                        "ftruncate\\(\\d+</work/d/made>",
                        "rename\\w*\\(.*\"/work/d/moved\"",
                        "getdents64\\(\\d+</work/d>",
                        "unlink\\w*\\(.*\"/work/d/moved\"",
                        "open\\w*\\(.*\"/work/d/from-thread\"",
                        "open\\w*\\(.*\"/work/d/from-child\"",
                        "(clone3?|v?fork)\\(",
                        "send\\w*\\(.*datagram-text",
                        "connect\\(.*htons\\(7\\)")
                .forEach(seen::showing);
        Set<String> running = new TreeSet<>();
        for (String line : seen.trace().lines().toList()) {
            assertTrue(line.matches("\\d+ +\\S.*"), () -> "a line has no thread id: " + line);
            String thread = line.substring(0, line.indexOf(' '));
            if (line.contains(" execve(\"" + backend.node()) && line.contains(ProbedBackend.WORKLOADS)) {
                running.add(thread);
            } else if (line.endsWith(" +++")) {
                running.remove(thread);
            }
        }
        assertEquals(Set.of(), running, "the trace does not show these processes' end");
    }

    @Test
    default void keepsLongStrings(ProbedBackend backend) throws Exception {
        String argument = "x".repeat(4000);
        backend.plan("exit", "0", argument).run().exited(0).showing(argument + "\"\\]");
    }

    @Test
    default void pointsAtTheLineOnWhichEachStepStarted(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("exit", "1").then("exit", "2").run().exited(1, 2);
        List<String> lines = seen.trace().lines().toList();
        for (StepResult step : seen.steps()) {
            int code = step.exitCode().orElseThrow();
            String line = lines.get((int) step.startLine() - 1);
            assertTrue(line.matches(step.rootPid() + " +execve\\(.*\"exit\", \"" + code + "\"\\].*"), line);
            seen.showing("(?m)^" + step.rootPid() + " +\\+\\+\\+ exited with " + code + " ");
        }
    }

    private static void assertNotForged(ProbedBackend backend, String workload) throws InterruptedException {
        String token = ProbedBackend.token();
        byte[] line = ("1 unlink(\"/" + token + "\") = 0").getBytes(UTF_8);
        FinishedRun seen =
                backend.plan(workload, HexFormat.of().formatHex(line)).run();
        assertFalse(seen.shows("(?m)^1 unlink\\(\"/" + token), "a forged line is in the trace");
        // A backend may notice the attempt and give up the run, but never believe it.
        if (workload.equals("forge") || seen.result().outcome() == RunOutcome.COMPLETED) {
            seen.exited(3);
        }
    }

    @Test
    default void believesNothingOnStandardOutputOrError(ProbedBackend backend) throws Exception {
        assertNotForged(backend, "forge");
    }

    @Test
    default void believesNothingWrittenToAnotherProcess(ProbedBackend backend) throws Exception {
        backend.requireOwnProcesses();
        assertNotForged(backend, "forgeEverywhere");
    }

    @Test
    default void goesOnTracingWhenTheWorkloadSignalsEveryProcess(ProbedBackend backend) throws Exception {
        backend.requireOwnProcesses();
        backend.plan("signal", "/work/after-signals")
                .then("exit", "4")
                .run()
                .exited(0, 4)
                .showing("open\\w*\\(.*\"/work/after-signals\"");
    }

    @Test
    default void endsTheRunWhenTheTraceCannotBeKept(ProbedBackend backend) throws Exception {
        String token = ProbedBackend.token();
        OutputStream full = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("the disk is full");
            }
        };
        backend.plan("calls", token)
                .asking(request -> request.traceSink(full))
                .run()
                .ended(RunOutcome.TRACE_INCOMPLETE);
        assertEquals(List.of(), backend.processes(token));
    }

    @Test
    default void leavesTheSinkOpen(ProbedBackend backend) throws Exception {
        AtomicBoolean closed = new AtomicBoolean();
        OutputStream sink = new ByteArrayOutputStream() {
            @Override
            public void close() {
                closed.set(true);
            }
        };
        backend.plan("exit", "0")
                .asking(request -> request.traceSink(sink))
                .run()
                .exited(0);
        assertFalse(closed.get(), "the sink was closed");
    }
}
