package dev.behaviorlock.trace;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Times one trace, held in memory, through the normalizer and the reader, beside the least that either must do. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class ParserBenchmark {
    @Param("generated")
    public String trace;

    private byte[] bytes;

    @Setup
    public void load() throws IOException {
        bytes = trace.equals("generated")
                ? LargeTraceTest.build(50_000_000).readAllBytes()
                : Files.readAllBytes(Path.of(trace));
    }

    @Benchmark
    public Profile normalize() {
        return Traces.NORMALIZER.normalize(Traces.suppliedEvidence(() -> new ByteArrayInputStream(bytes)));
    }

    @Benchmark
    public long read() {
        long calls = 0;
        try (TraceReader reader = TraceReader.of(new ByteArrayInputStream(bytes), trace)) {
            while (reader.next().isPresent()) {
                calls++;
            }
        }
        return calls;
    }

    @Benchmark
    public Digest sha256() {
        return Digest.of(bytes);
    }
}
