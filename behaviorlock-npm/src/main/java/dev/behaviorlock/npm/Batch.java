package dev.behaviorlock.npm;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.files.LocalPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.immutables.value.Value;

/**
 * Many pairs to compare, and the JSON Lines file that takes their results.
 *
 * <pre>{@code
 * BatchSummary summary = lock.batch(
 *         Batch.builder().pairs(lock.history("core-js")).output(Path.of("core-js.jsonl")).build());
 * }</pre>
 *
 * @param pairs the pairs. One that is listed twice is compared once
 * @param output the file. Pairs that already have a line in it are not compared again, so a killed batch resumes
 * @param parallelism how many pairs are compared at once, each in up to two sandboxes; by default 2
 * @param cacheGrowthBytes how much of what the batch adds to the cache is kept as it goes; by default 256 MiB
 * @param onPair is given each pair's report once its line is written, one pair at a time. A pair that failed has an
 *     incomplete report, whose one package gives the reason. Pairs of an earlier start are not given again: read those
 *     with {@link dev.behaviorlock.report.SavedReport#readBatch}. What it throws ends the batch, which can be resumed
 */
@Value.Builder
public record Batch(
        List<VersionPair> pairs,
        Path output,
        int parallelism,
        long cacheGrowthBytes,
        BiConsumer<VersionPair, Report> onPair) {
    /** Checks the values. */
    public Batch {
        pairs = List.copyOf(pairs);
        LocalPaths.require(output);
        if (parallelism < 1 || cacheGrowthBytes < 0) {
            throw new IllegalArgumentException(
                    "a batch needs a parallelism of 1 or more, and a cache growth of 0 or more");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().parallelism(2).cacheGrowthBytes(256L << 20).onPair((pair, report) -> {});
    }

    /** Builds a {@link Batch}. */
    public static final class Builder extends BatchBuilder {
        Builder() {}
    }
}
