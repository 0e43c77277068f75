package dev.behaviorlock.api.isolation;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The resources of one run. Every limit is positive; none can be switched off. */
public final class Limits {
    private final Duration wallTime;
    private final long memoryBytes;
    private final Duration cpuTime;
    private final int processes;
    private final int descriptors;
    private final long fileBytes;
    private final long diskBytes;
    private final long outputBytes;
    private final long traceBytes;

    private Limits(Builder builder) {
        this.wallTime = builder.wallTime;
        this.memoryBytes = builder.memoryBytes;
        this.cpuTime = builder.cpuTime;
        this.processes = builder.processes;
        this.descriptors = builder.descriptors;
        this.fileBytes = builder.fileBytes;
        this.diskBytes = builder.diskBytes;
        this.outputBytes = builder.outputBytes;
        this.traceBytes = builder.traceBytes;
        if (Arrays.stream(amounts()).anyMatch(amount -> amount <= 0)) {
            throw new IllegalArgumentException("every limit must be positive: " + values());
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the time from the workload's release to the end of the run. The default is 2 minutes. */
    public Duration wallTime() {
        return wallTime;
    }

    /** Returns the memory of all processes together. The default is 4 GiB. */
    public long memoryBytes() {
        return memoryBytes;
    }

    /** Returns the processor time of all processes together. The default is 10 minutes. */
    public Duration cpuTime() {
        return cpuTime;
    }

    /** Returns the number of processes and threads at one time. The default is 512. */
    public int processes() {
        return processes;
    }

    /** Returns the open descriptors of one process. The default is 4,096. */
    public int descriptors() {
        return descriptors;
    }

    /** Returns the size of one file. The default is 1 GiB. */
    public long fileBytes() {
        return fileBytes;
    }

    /** Returns the content of each scratch directory, inputs included. The default is 3 GiB. */
    public long diskBytes() {
        return diskBytes;
    }

    /** Returns the size of standard output and standard error together. The default is 8 MiB. */
    public long outputBytes() {
        return outputBytes;
    }

    /** Returns the size of the trace. The default is 512 MiB. */
    public long traceBytes() {
        return traceBytes;
    }

    boolean isWithin(Limits ceiling) {
        long[] mine = amounts();
        long[] theirs = ceiling.amounts();
        return IntStream.range(0, mine.length).allMatch(i -> mine[i] <= theirs[i]);
    }

    private long[] amounts() {
        return new long[] {
            wallTime.toMillis(),
            memoryBytes,
            cpuTime.toMillis(),
            processes,
            descriptors,
            fileBytes,
            diskBytes,
            outputBytes,
            traceBytes
        };
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .wallTime(wallTime)
                .memoryBytes(memoryBytes)
                .cpuTime(cpuTime)
                .processes(processes)
                .descriptors(descriptors)
                .fileBytes(fileBytes)
                .diskBytes(diskBytes)
                .outputBytes(outputBytes)
                .traceBytes(traceBytes);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                wallTime, memoryBytes, cpuTime, processes, descriptors, fileBytes, diskBytes, outputBytes, traceBytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Limits that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Limits" + values();
    }

    /** Builds a {@link Limits}. */
    public static final class Builder {
        private Duration wallTime = Duration.ofMinutes(2);
        private long memoryBytes = 4L << 30;
        private Duration cpuTime = Duration.ofMinutes(10);
        private int processes = 512;
        private int descriptors = 4096;
        private long fileBytes = 1L << 30;
        private long diskBytes = 3L << 30;
        private long outputBytes = 8L << 20;
        private long traceBytes = 512L << 20;

        private Builder() {}

        /** Sets {@link Limits#wallTime()}. */
        public Builder wallTime(Duration wallTime) {
            this.wallTime = wallTime;
            return this;
        }

        /** Sets {@link Limits#memoryBytes()}. */
        public Builder memoryBytes(long memoryBytes) {
            this.memoryBytes = memoryBytes;
            return this;
        }

        /** Sets {@link Limits#cpuTime()}. */
        public Builder cpuTime(Duration cpuTime) {
            this.cpuTime = cpuTime;
            return this;
        }

        /** Sets {@link Limits#processes()}. */
        public Builder processes(int processes) {
            this.processes = processes;
            return this;
        }

        /** Sets {@link Limits#descriptors()}. */
        public Builder descriptors(int descriptors) {
            this.descriptors = descriptors;
            return this;
        }

        /** Sets {@link Limits#fileBytes()}. */
        public Builder fileBytes(long fileBytes) {
            this.fileBytes = fileBytes;
            return this;
        }

        /** Sets {@link Limits#diskBytes()}. */
        public Builder diskBytes(long diskBytes) {
            this.diskBytes = diskBytes;
            return this;
        }

        /** Sets {@link Limits#outputBytes()}. */
        public Builder outputBytes(long outputBytes) {
            this.outputBytes = outputBytes;
            return this;
        }

        /** Sets {@link Limits#traceBytes()}. */
        public Builder traceBytes(long traceBytes) {
            this.traceBytes = traceBytes;
            return this;
        }

        /** Returns the immutable value. */
        public Limits build() {
            return new Limits(this);
        }
    }
}
