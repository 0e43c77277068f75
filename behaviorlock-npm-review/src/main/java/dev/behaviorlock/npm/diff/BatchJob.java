package dev.behaviorlock.npm.diff;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.npm.install.PackageRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * What a caller's {@code Batch} asks for.
 *
 * @param parser reads one side of a pair; what it throws fails only that pair
 */
public record BatchJob(
        List<Pair> pairs,
        Function<String, PackageRequest> parser,
        Path output,
        int parallelism,
        long cacheGrowthBytes,
        BiConsumer<Pair, Report> onPair) {
    /** Two packages as the caller wrote them. */
    public record Pair(String older, String newer) {}
}
