package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.isolation.Limits;
import java.util.Collections;
import java.util.List;

/** Combines an operation's limits with the policy's. */
final class Ceiling {
    private Ceiling() {}

    /** Returns the lower of each pair of limits. */
    static Limits lowest(Limits a, Limits b) {
        return Limits.builder()
                .wallTime(Collections.min(List.of(a.wallTime(), b.wallTime())))
                .cpuTime(Collections.min(List.of(a.cpuTime(), b.cpuTime())))
                .memoryBytes(Math.min(a.memoryBytes(), b.memoryBytes()))
                .processes(Math.min(a.processes(), b.processes()))
                .descriptors(Math.min(a.descriptors(), b.descriptors()))
                .fileBytes(Math.min(a.fileBytes(), b.fileBytes()))
                .diskBytes(Math.min(a.diskBytes(), b.diskBytes()))
                .outputBytes(Math.min(a.outputBytes(), b.outputBytes()))
                .traceBytes(Math.min(a.traceBytes(), b.traceBytes()))
                .build();
    }
}
