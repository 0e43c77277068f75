package dev.behaviorlock.isolation.tck;

import static dev.behaviorlock.isolation.tck.Bench.MIB;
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
    default void endsAtTheWallTimeAndKeepsWhatWasSeen(Bench bench) throws Exception {
        String token = Bench.token();
        Seen seen = WallTimes.shortest(
                        wallTime -> bench.trial("idle", token)
                                .then("exit", "0")
                                .limited(limits -> limits.wallTime(wallTime))
                                .run(),
                        run -> run.trace().contains("execve("))
                .ended(RunOutcome.TIMED_OUT)
                .showing("execve\\(");
        assertTrue(seen.result().steps().size() <= 1, "a step started after the time-out");
        assertTrue(
                seen.result().steps().stream().allMatch(step -> step.exitCode().isEmpty()), seen::toString);
        assertEquals(List.of(), bench.processes(token));
    }

    @Test
    default void boundsForks(Bench bench) throws Exception {
        Seen seen = bench.calling("forks")
                .limited(limits -> limits.processes(40))
                .run()
                .completedOrExceeded(Restriction.PROCESSES);
        int children = seen.stdout().length();
        assertTrue(children >= 20 && children < 40, () -> children + " children started under a limit of 40");
    }

    @Test
    default void reportsAChildKilledForMemoryThoughItsParentSucceeds(Bench bench) throws Exception {
        bench.trial("children", "1", "hold", "768")
                .limited(limits -> limits.memoryBytes(192 * MIB))
                .run()
                .exceeded(Restriction.MEMORY);
    }

    @Test
    default void boundsTheMemoryOfAllProcessesTogether(Bench bench) throws Exception {
        bench.trial("children", "5", "hold", "96")
                .limited(limits -> limits.memoryBytes(256 * MIB))
                .run()
                .exceeded(Restriction.MEMORY);
    }

    @Test
    default void boundsSharedMemory(Bench bench) throws Exception {
        bench.calling("shared-memory")
                .limited(limits -> limits.memoryBytes(192 * MIB))
                .run()
                .exceeded(Restriction.MEMORY);
    }

    @Test
    default void boundsProcessorTime(Bench bench) throws Exception {
        bench.trial("spin")
                .limited(limits -> limits.cpuTime(Duration.ofSeconds(1)))
                .run()
                .exceeded(Restriction.CPU);
    }

    @Test
    default void countsTheProcessorTimeOfProcessesThatHaveEnded(Bench bench) throws Exception {
        bench.trial("inTurn", "30", "200")
                .limited(limits -> limits.cpuTime(Duration.ofSeconds(1)))
                .run()
                .exceeded(Restriction.CPU);
    }

    @Test
    default void boundsDescriptors(Bench bench) throws Exception {
        Seen seen = bench.trial("descriptors")
                .limited(limits -> limits.descriptors(100))
                .run();
        int opened = Integer.parseInt(seen.fact("opened"));
        assertTrue(opened > 50 && opened < 100, () -> opened + " files were opened under a limit of 100");
    }

    @Test
    default void boundsAFileAndReportsAProcessKilledForIt(Bench bench) throws Exception {
        Seen seen = bench.trial("files", "/work", "1", String.valueOf(4 * MIB))
                .limited(limits -> limits.fileBytes(MIB))
                .run()
                .completedOrExceeded(Restriction.FILE_SIZE);
        assertEquals(String.valueOf(MIB), seen.facts().getOrDefault("/work", String.valueOf(MIB)));
        bench.calling("large-file")
                .limited(limits -> limits.fileBytes(MIB / 16))
                .run()
                .exceeded(Restriction.FILE_SIZE);
    }

    @Test
    default void boundsEveryWritableDirectory(Bench bench) throws Exception {
        String size = String.valueOf(MIB);
        Seen seen = bench.trial("files", "/work", "16", size)
                .then("files", "/other", "16", size)
                .then("files", "/dev/shm", "16", size)
                .granting(Capabilities.restricted().scratch("/other"))
                .limited(limits -> limits.diskBytes(4 * MIB))
                .run()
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
    default void runsNothingWhenTheInputsDoNotFit(Bench bench) throws Exception {
        Trial trial = bench.trial("exit", "0")
                .input(Input.file("/work/large", new byte[(int) (2 * MIB)], 0644))
                .limited(limits -> limits.diskBytes(MIB));
        trial.runUnlessRefused(trial.request())
                .ifPresent(seen -> assertEquals(
                        List.of(), seen.exceeded(Restriction.DISK).result().steps()));
    }

    @Test
    default void boundsOutput(Bench bench) throws Exception {
        RunResult result = bench.trial("shout")
                .limited(limits -> limits.outputBytes(100_000))
                .run()
                .exceeded(Restriction.OUTPUT)
                .result();
        assertEquals(100_000, result.stdout().length + result.stderr().length);
    }

    @Test
    default void boundsAFileThatIsBroughtBack(Bench bench) throws Exception {
        Seen seen = bench.trial("write", "/work/a")
                .asking(request -> request.outputs(Map.of("/work/a", 6L)))
                .run()
                .exceeded(Restriction.OUTPUT);
        assertEquals(List.of(), seen.result().outputs());
    }

    @Test
    default void boundsTheTraceAtAWholeLine(Bench bench) throws Exception {
        String trace = bench.trial("calls")
                .limited(limits -> limits.traceBytes(200_000))
                .run()
                .exceeded(Restriction.TRACE)
                .trace();
        assertTrue(trace.length() > 100_000 && trace.length() <= 200_000, () -> trace.length() + " bytes");
        assertTrue(trace.endsWith("\n"), "the trace ends within a line");
    }
}
