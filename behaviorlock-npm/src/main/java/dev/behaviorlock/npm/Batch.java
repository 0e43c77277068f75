package dev.behaviorlock.npm;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.files.LocalPaths;
import dev.behaviorlock.npm.batch.BatchJob;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Many pairs to compare, and the JSON Lines file that takes their results.
 *
 * <pre>{@code
 * BatchSummary summary = lock.batch(
 *         Batch.builder().pairs(lock.history("core-js")).output(Path.of("core-js.jsonl")).build());
 * }</pre>
 */
public final class Batch {
    private final List<VersionPair> pairs;
    private final Path output;
    private final int parallelism;
    private final long cacheGrowthBytes;
    private final BiConsumer<VersionPair, Report> onPair;

    private Batch(Builder builder) {
        this.pairs = List.copyOf(builder.pairs);
        if (builder.output == null) {
            throw new IllegalStateException("a batch needs an output file");
        }
        this.output = LocalPaths.require(builder.output);
        this.parallelism = builder.parallelism;
        this.cacheGrowthBytes = builder.cacheGrowthBytes;
        this.onPair = builder.onPair;
        if (parallelism < 1 || cacheGrowthBytes < 0) {
            throw new IllegalArgumentException(
                    "a batch needs a parallelism of 1 or more, and a cache growth of 0 or more");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the pairs. One that is listed twice is compared once. */
    public List<VersionPair> pairs() {
        return pairs;
    }

    /**
     * Returns the file. Pairs that already have a line in it are not compared again, so a killed batch resumes.
     */
    public Path output() {
        return output;
    }

    /** Returns how many pairs are compared at once, each in up to two sandboxes. The default is 2. */
    public int parallelism() {
        return parallelism;
    }

    /** Returns how much of what the batch adds to the cache is kept as it goes. The default is 256 MiB. */
    public long cacheGrowthBytes() {
        return cacheGrowthBytes;
    }

    BatchJob job() {
        return new BatchJob(
                pairs.stream()
                        .map(pair -> new BatchJob.Pair(pair.older(), pair.newer()))
                        .toList(),
                text -> PackageRef.parse(text).request(),
                output,
                parallelism,
                cacheGrowthBytes,
                (pair, report) -> onPair.accept(VersionPair.of(pair.older(), pair.newer()), report));
    }

    /** Builds a {@link Batch}. */
    public static final class Builder {
        private List<VersionPair> pairs = List.of();
        private @Nullable Path output;
        private int parallelism = 2;
        private BiConsumer<VersionPair, Report> onPair = (pair, report) -> {};
        private long cacheGrowthBytes = 256L << 20;

        private Builder() {}

        /** Sets {@link Batch#pairs()}. */
        public Builder pairs(List<VersionPair> pairs) {
            this.pairs = pairs;
            return this;
        }

        /** Sets {@link Batch#output()}. Required. */
        public Builder output(Path output) {
            this.output = output;
            return this;
        }

        /** Sets {@link Batch#parallelism()}. */
        public Builder parallelism(int parallelism) {
            this.parallelism = parallelism;
            return this;
        }

        /** Sets {@link Batch#cacheGrowthBytes()}. */
        public Builder cacheGrowthBytes(long cacheGrowthBytes) {
            this.cacheGrowthBytes = cacheGrowthBytes;
            return this;
        }

        /**
         * Sets who is given each pair's report once its line is written, one pair at a time. A pair that failed has an incomplete
         * report, whose one package gives the reason. Pairs of an earlier start are not given again: read those with
         * {@link dev.behaviorlock.report.SavedReport#readBatch}. What the callback throws ends the batch, which can be resumed.
         */
        public Builder onPair(BiConsumer<VersionPair, Report> callback) {
            this.onPair = callback;
            return this;
        }

        /**
         * Returns the batch.
         *
         * @throws IllegalStateException if there is no output
         * @throws IllegalArgumentException if the parallelism is under 1, or the cache growth under 0
         */
        public Batch build() {
            return new Batch(this);
        }
    }
}
