package dev.behaviorlock.isolation.tck;

import static dev.behaviorlock.isolation.tck.ProbedBackend.MIB;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.isolation.tck.machine.WallTimes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Bounded floods against each limit. */
interface LimitChecks {
    @Test
    default void endsAtTheWallTimeAndKeepsWhatWasSeen(ProbedBackend backend) throws Exception {
        String token = ProbedBackend.token();
        WallTimes.HangingRun<FinishedRun> idle = wallTime ->
                backend.plan("idle", token).then("exit", "0").runWithin(limits -> limits.wallTime(wallTime));
        FinishedRun seen = WallTimes.shortest(idle, run -> run.trace().contains("execve("));
        seen.ended(RunOutcome.TIMED_OUT).showing("execve\\(");
        assertTrue(seen.steps().size() <= 1, "a step started after the time-out");
        assertTrue(seen.steps().stream().allMatch(step -> step.exitCode().isEmpty()), seen::toString);
        assertEquals(List.of(), backend.processes(token));
    }

    @Test
    default void boundsForks(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.calling("forks")
                .runWithin(limits -> limits.processes(40))
                .completedOrExceeded(Restriction.PROCESSES);
        int children = seen.stdout().length();
        assertTrue(children >= 20 && children < 40, () -> children + " children started under a limit of 40");
    }

    @Test
    default void reportsAChildKilledForMemoryThoughItsParentSucceeds(ProbedBackend backend) throws Exception {
        backend.plan("children", "1", "hold", "768")
                .exceeds(Restriction.MEMORY, limits -> limits.memoryBytes(192 * MIB));
    }

    @Test
    default void boundsTheMemoryOfAllProcessesTogether(ProbedBackend backend) throws Exception {
        backend.plan("children", "5", "hold", "96")
                .exceeds(Restriction.MEMORY, limits -> limits.memoryBytes(256 * MIB));
    }

    @Test
    default void boundsSharedMemory(ProbedBackend backend) throws Exception {
        backend.calling("shared-memory").exceeds(Restriction.MEMORY, limits -> limits.memoryBytes(192 * MIB));
    }

    @Test
    default void boundsProcessorTime(ProbedBackend backend) throws Exception {
        backend.plan("spin").exceeds(Restriction.CPU, limits -> limits.cpuTime(Duration.ofSeconds(1)));
    }

    @Test
    default void countsTheProcessorTimeOfProcessesThatHaveEnded(ProbedBackend backend) throws Exception {
        backend.plan("inTurn", "30", "200").exceeds(Restriction.CPU, limits -> limits.cpuTime(Duration.ofSeconds(1)));
    }

    @Test
    default void boundsDescriptors(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("descriptors").runWithin(limits -> limits.descriptors(100));
        int opened = Integer.parseInt(seen.fact("opened"));
        assertTrue(opened > 50 && opened < 100, () -> opened + " files were opened under a limit of 100");
    }

    @Test
    default void boundsAFileAndReportsAProcessKilledForIt(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("files", "/work", "1", String.valueOf(4 * MIB))
                .runWithin(limits -> limits.fileBytes(MIB))
                .completedOrExceeded(Restriction.FILE_SIZE);
        assertEquals(String.valueOf(MIB), seen.facts().getOrDefault("/work", String.valueOf(MIB)));
        backend.calling("large-file").exceeds(Restriction.FILE_SIZE, limits -> limits.fileBytes(MIB / 16));
    }

    @Test
    default void boundsEveryWritableDirectory(ProbedBackend backend) throws Exception {
        String size = String.valueOf(MIB);
        FinishedRun seen = backend.plan("files", "/work", "16", size)
                .then("files", "/other", "16", size)
                .then("files", "/dev/shm", "16", size)
                .granting(Capabilities.restricted().scratch("/other"))
                .runWithin(limits -> limits.diskBytes(4 * MIB))
                .completedOrExceeded(Restriction.DISK);
        // A backend may end the run at the limit, before the workload has said how far it got.
        if (seen.facts().containsKey("/work")) {
            assertTrue(Long.parseLong(seen.fact("/work")) > 2 * MIB, seen::toString);
        } else {
            seen.exceeded(Restriction.DISK);
        }
        seen.facts().forEach((directory, bytes) -> assertTrue(Long.parseLong(bytes) <= 4 * MIB, directory));
    }

    @Test
    default void runsNothingWhenTheInputsDoNotFit(ProbedBackend backend) throws Exception {
        PlannedRun plan = backend.plan("exit", "0")
                .input(Input.file("/work/large", new byte[(int) (2 * MIB)], 0644))
                .limited(limits -> limits.diskBytes(MIB));
        plan.runUnlessRefused()
                .ifPresent(seen ->
                        assertEquals(List.of(), seen.exceeded(Restriction.DISK).steps()));
    }

    @Test
    default void boundsOutput(ProbedBackend backend) throws Exception {
        RunResult result = backend.plan("shout")
                .exceeds(Restriction.OUTPUT, limits -> limits.outputBytes(100_000))
                .result();
        assertEquals(100_000, result.stdout().length + result.stderr().length);
    }

    @Test
    default void boundsAFileThatIsBroughtBack(ProbedBackend backend) throws Exception {
        FinishedRun seen = backend.plan("write", "/work/a")
                .asking(request -> request.outputs(Map.of("/work/a", 6L)))
                .run()
                .exceeded(Restriction.OUTPUT);
        assertEquals(List.of(), seen.result().outputs());
    }

    @Test
    default void boundsTheTraceAtAWholeLine(ProbedBackend backend) throws Exception {
        String trace = backend.plan("calls")
                .exceeds(Restriction.TRACE, limits -> limits.traceBytes(200_000))
                .trace();
        assertTrue(trace.length() > 100_000 && trace.length() <= 200_000, () -> trace.length() + " bytes");
        assertTrue(trace.endsWith("\n"), "the trace ends within a line");
    }
}
