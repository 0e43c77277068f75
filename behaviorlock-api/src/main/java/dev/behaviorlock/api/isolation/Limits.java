package dev.behaviorlock.api.isolation;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.immutables.value.Value;

/**
 * The resources of one run. Every limit is positive; none can be switched off.
 *
 * @param wallTime the time from the workload's release to the end of the run. The default is 2 minutes.
 * @param cpuTime the processor time of all processes together. The default is 10 minutes.
 * @param memoryBytes the memory of all processes together. The default is 4 GiB.
 * @param processes the number of processes and threads at one time. The default is 512.
 * @param descriptors the open descriptors of one process. The default is 4,096.
 * @param fileBytes the size of one file. The default is 1 GiB.
 * @param diskBytes the content of each scratch directory, inputs included. The default is 3 GiB.
 * @param outputBytes the size of standard output and standard error together. The default is 8 MiB.
 * @param traceBytes the size of the trace. The default is 512 MiB.
 */
@Value.Builder
public record Limits(
        Duration wallTime,
        Duration cpuTime,
        long memoryBytes,
        int processes,
        int descriptors,
        long fileBytes,
        long diskBytes,
        long outputBytes,
        long traceBytes) {

    public Limits {
        long[] amounts = {
            wallTime.toMillis(),
            cpuTime.toMillis(),
            memoryBytes,
            processes,
            descriptors,
            fileBytes,
            diskBytes,
            outputBytes,
            traceBytes
        };
        if (Arrays.stream(amounts).anyMatch(amount -> amount <= 0)) {
            throw new IllegalArgumentException("every limit must be positive: " + Arrays.toString(amounts));
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder()
                .wallTime(Duration.ofMinutes(2))
                .memoryBytes(4L << 30)
                .cpuTime(Duration.ofMinutes(10))
                .processes(512)
                .descriptors(4096)
                .fileBytes(1L << 30)
                .diskBytes(3L << 30)
                .outputBytes(8L << 20)
                .traceBytes(512L << 20);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Returns the lower of each pair of limits. */
    public Limits cappedBy(Limits ceiling) {
        return new Limits(
                Collections.min(List.of(wallTime, ceiling.wallTime)),
                Collections.min(List.of(cpuTime, ceiling.cpuTime)),
                Math.min(memoryBytes, ceiling.memoryBytes),
                Math.min(processes, ceiling.processes),
                Math.min(descriptors, ceiling.descriptors),
                Math.min(fileBytes, ceiling.fileBytes),
                Math.min(diskBytes, ceiling.diskBytes),
                Math.min(outputBytes, ceiling.outputBytes),
                Math.min(traceBytes, ceiling.traceBytes));
    }

    /** Builds a {@link Limits}. */
    public static final class Builder extends LimitsBuilder {
        Builder() {}
    }
}
