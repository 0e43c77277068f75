package dev.behaviorlock.isolation.bwrap;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CgroupsTest {
    /** A host with both versions prefers the first, so the second is tried here alone. */
    @Test
    void versionTwoCountsProcessorTimeWhereItIsWritableAndIsLeftAloneElsewhere() throws Exception {
        Runs.runner();
        Map<String, Path> unified = new HashMap<>(Cgroups.own(
                ProcessStatus.read(Path.of("/proc/self/cgroup")), ProcessStatus.read(Path.of("/proc/self/mountinfo"))));
        unified.keySet().retainAll(List.of(""));
        boolean writable = unified.values().stream().anyMatch(own -> Files.isWritable(own.resolve("cgroup.procs")));
        List<String> entrances;
        try (Cgroups cgroups = Cgroups.create(unified, 64 << 20)) {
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
