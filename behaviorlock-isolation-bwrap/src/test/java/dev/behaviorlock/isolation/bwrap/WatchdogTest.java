package dev.behaviorlock.isolation.bwrap;

import static dev.behaviorlock.isolation.bwrap.Runs.output;
import static dev.behaviorlock.isolation.bwrap.Runs.perl;
import static dev.behaviorlock.isolation.bwrap.Runs.request;
import static dev.behaviorlock.isolation.bwrap.Runs.row;
import static dev.behaviorlock.isolation.bwrap.Runs.workspace;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The limits as a caller without cgroups gets them. */
class WatchdogTest {
    private static final Limits.Builder SMALL = Limits.builder().memoryBytes(96 << 20);

    private static RunResult run(Limits.Builder limits, Step step) throws InterruptedException {
        return Runs.runner()
                .configure(Map.of("cgroups", "off"))
                .run(request(workspace().limits(limits.build()), step).build());
    }

    @Test
    void addsUpTheMemoryOfAllProcessesAndSaysThatItIsTheMechanism() throws Exception {
        RunResult result = run(SMALL, perl("fork; fork; $held = 'x'; $held x= 40 << 20; sleep 60"));
        assertEquals(Optional.of(Restriction.MEMORY), result.exceeded());
        assertTrue(row(result, Restriction.MEMORY).mechanism().orElseThrow().contains("watchdog"));
    }

    @Test
    void countsPagesThatAForkSharesOnce() throws Exception {
        String script = "$held = 'x'; $held x= 40 << 20; fork; fork; select undef, undef, undef, 0.4; 1 until wait < 0";
        assertEquals("", output(run(SMALL, perl(script))));
    }

    @Test
    void refusesMemoryThatNoProcessShows() throws Exception {
        RunResult result = run(SMALL, perl("print defined shmget(0, 4096, 0600) ? 'made' : 'refused'"));
        assertEquals("refused", output(result));
        assertEquals(Restriction.MEMORY, result.denials().get(0).restriction());
    }

    @Test
    void countsTheProcessorTimeOfChildrenThatNobodyWaitsFor() throws Exception {
        String script = "$SIG{CHLD} = 'IGNORE'; for (1 .. 30) { fork or do { 1 while (times)[0] < 0.25; exit }; wait }";
        RunResult result = run(Limits.builder().cpuTime(Duration.ofMillis(600)), perl(script));
        assertEquals(Optional.of(Restriction.CPU), result.exceeded());
    }

    @Test
    void boundsEmptyFiles() throws Exception {
        RunResult result = run(Limits.builder().diskBytes(1 << 20), perl("mkdir $_ for 1 .. 1500"));
        assertEquals(Optional.of(Restriction.DISK), result.exceeded());
    }
}
