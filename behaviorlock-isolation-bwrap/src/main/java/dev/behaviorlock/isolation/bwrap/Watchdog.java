package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.isolation.support.ProcessStatus;
import dev.behaviorlock.isolation.support.RunMonitor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures a running sandbox against the limits that the kernel does not end a run for by itself. */
final class Watchdog implements Runnable {
    /** A file takes kernel memory even when it is empty, and the size of a tmpfs does not count that. */
    static final long MOST_FILES = 1_000_000;

    private final Limits limits;
    private final Cgroups cgroups;
    private final ScratchDirectories scratch;
    private final RunMonitor monitor;
    private final Path proc;
    private final Map<String, Long> ticksByProcess = new HashMap<>();

    Watchdog(Limits limits, Cgroups cgroups, ScratchDirectories scratch, RunMonitor monitor, long supervisor) {
        this.limits = limits;
        this.cgroups = cgroups;
        this.scratch = scratch;
        this.monitor = monitor;
        this.proc = Path.of("/proc/" + supervisor + "/root/proc");
    }

    @Override
    public void run() {
        try {
            checkCounters();
            List<Path> processes = cgroups.boundsMemory() && cgroups.countsCpu() ? List.of() : numbered(proc);
            // The first sum is cheap but counts shared pages once for each process.
            if (!cgroups.boundsMemory()
                    && memory(processes, false) > limits.memoryBytes()
                    && memory(processes, true) > limits.memoryBytes()) {
                monitor.exceedMemory();
            }
            long cpu = cgroups.cpuNanos().orElseGet(() -> cpuNanos(processes));
            monitor.checkProcessorTime(Duration.ofNanos(cpu));
        } catch (IOException e) {
            monitor.stop(RunOutcome.BACKEND_FAILURE, "the limits could not be checked: " + e.getMessage());
        }
    }

    /** Checks what can still be seen when the processes are gone. */
    void checkCounters() throws IOException {
        if (cgroups.memoryKills() > 0) {
            monitor.exceedMemory();
        }
        for (Map.Entry<String, Libc.Descriptor> directory : scratch.descriptors.entrySet()) {
            Libc.Usage usage = directory.getValue().usage();
            if (usage.isFull() || usage.bytes() > limits.diskBytes()) {
                monitor.exceedDisk(directory.getKey());
            } else if (usage.files() > Math.min(MOST_FILES, Math.max(1024, limits.diskBytes() / 1024))) {
                monitor.exceed(Restriction.DISK, directory.getKey() + " holds too many files: " + usage.files());
            }
        }
    }

    /** Returns the processes or threads that a directory of {@code /proc} lists, and none if it is gone. */
    private static List<Path> numbered(Path directory) {
        String[] names = directory.toFile().list((parent, name) -> Character.isDigit(name.charAt(0)));
        return names == null
                ? List.of()
                : Stream.of(names).map(directory::resolve).toList();
    }

    private static long memory(List<Path> processes, boolean proportional) {
        long kibibytes = 0;
        for (Path process : processes) {
            // A process whose first thread has exited shows its memory only under its other threads.
            for (Path thread : numbered(process.resolve("task"))) {
                ProcessStatus status = new ProcessStatus(ProcessStatus.readOrEmpty(thread.resolve("status")));
                if (status.words("RssAnon").isEmpty()) {
                    continue;
                }
                ProcessStatus shares = new ProcessStatus(
                        proportional ? ProcessStatus.readOrEmpty(thread.resolve("smaps_rollup")) : "");
                kibibytes += status.number("VmPTE");
                kibibytes += shares.words("Pss_Anon").isEmpty()
                        ? status.number("RssAnon") + status.number("RssShmem") + status.number("VmSwap")
                        : shares.number("Pss_Anon") + shares.number("Pss_Shmem") + shares.number("SwapPss");
                break;
            }
        }
        return kibibytes * 1024;
    }

    /**
     * Returns the larger of two lower bounds. The living with the children that they waited for miss a child that
     * nobody waits for; each process as last seen misses those that lived between two looks.
     */
    private long cpuNanos(List<Path> processes) {
        long withChildren = 0;
        for (Path process : processes) {
            String stat = ProcessStatus.readOrEmpty(process.resolve("stat"));
            List<String> fields = ProcessStatus.split(stat.substring(stat.lastIndexOf(')') + 1));
            if (fields.size() > 19) {
                long own = Long.parseLong(fields.get(11)) + Long.parseLong(fields.get(12));
                withChildren += own + Long.parseLong(fields.get(13)) + Long.parseLong(fields.get(14));
                if (own > 0) {
                    ticksByProcess.put(process.getFileName() + " " + fields.get(19), own);
                }
            }
        }
        long lastSeen = ticksByProcess.values().stream().reduce(0L, Long::sum);
        return Math.max(withChildren, lastSeen) * (1_000_000_000 / Libc.clockTicksPerSecond());
    }
}
