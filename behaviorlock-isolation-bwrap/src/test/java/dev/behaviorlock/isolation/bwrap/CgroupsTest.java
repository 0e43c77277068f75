package dev.behaviorlock.isolation.bwrap;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CgroupsTest {
    /** scripts/test-systems knows what each of its systems offers. Without this the kit would pass on the watchdog. */
    @Test
    @EnabledIfEnvironmentVariable(named = "BEHAVIORLOCK_TEST_MEMORY", matches = ".+")
    void limitsMemoryWithWhatTheSystemOffers() throws Exception {
        RunResult result = Runs.runner()
                .run(Runs.request(Runs.workspace(), Runs.shell("cat /proc/self/cgroup"))
                        .build());
        assertEquals("0::/", Runs.output(result), "the workload can see its cgroup's random name");
        String mechanism = Runs.row(result, Restriction.MEMORY).mechanism().orElseThrow();
        assertTrue(mechanism.contains(System.getenv("BEHAVIORLOCK_TEST_MEMORY")), mechanism);
    }

    @ParameterizedTest
    @CsvSource({
        "memory.max, max, false",
        "cpu.max, max 100000, false",
        "pids.max, 100, false",
        "memory.max, 1073741824, true",
        "memory.high, 1073741824, true",
        "cpu.max, 50000 100000, true"
    })
    void findsALimitAboveTheCaller(String file, String value, boolean limited, @TempDir Path slice) throws Exception {
        Path service = Files.createDirectory(slice.resolve("service"));
        Files.createFile(slice.resolve("cgroup.procs"));
        Files.createFile(service.resolve("cgroup.procs"));
        Files.writeString(slice.resolve(file), value + "\n");
        assertEquals(limited, Cgroups.isLimited(service));
    }

    /** A host with both versions prefers the first, so the second is tried here alone. */
    @Test
    void versionTwoCountsProcessorTimeWhereItIsWritableAndIsLeftAloneElsewhere() throws Exception {
        Runs.runner();
        Map<String, Path> unified =
                new HashMap<>(Cgroups.of(ProcessHandle.current().pid()));
        unified.keySet().retainAll(List.of(""));
        boolean writable = unified.values().stream().anyMatch(own -> Files.isWritable(own.resolve("cgroup.procs")));
        List<String> entrances;
        try (Cgroups cgroups = new Cgroups()) {
            cgroups.makeUnder(unified, 64 << 20);
            entrances = cgroups.entrances();
            assertEquals(writable, cgroups.countsCpu());
            for (String entrance : entrances) {
                String spins = "echo 0 > \"$0\" && exec perl -e '1 while (times)[0] < 0.1'";
                assertEquals(
                        0,
                        new ProcessBuilder("sh", "-c", spins, entrance).start().waitFor());
                assertTrue(cgroups.cpuNanos().orElseThrow() > 50_000_000);
                assertEquals(Files.exists(Path.of(entrance).resolveSibling("memory.max")), cgroups.boundsMemory());
            }
        }
        assertFalse(entrances.stream().map(Path::of).anyMatch(Files::exists));
    }
}
