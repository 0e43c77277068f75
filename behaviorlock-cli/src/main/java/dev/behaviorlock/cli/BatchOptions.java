package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.files.Quantities;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.Batch;
import dev.behaviorlock.npm.BatchSummary;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.VersionPair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How many pairs are run, and where their lines go. */
final class BatchOptions {
    @Option(names = "--output", paramLabel = "FILE")
    @Nullable
    Path output;

    @Option(names = "--parallel", paramLabel = "N")
    int parallel = 2;

    @Option(names = "--cache-growth", paramLabel = "SIZE")
    String cacheGrowth = "256MiB";

    @Option(names = "--fail-on", paramLabel = "LEVEL")
    @Nullable
    ReviewLevel failOn;

    @Mixin
    PackageRunOptions run = new PackageRunOptions();

    int run(Console console, List<PackageRef> analyzed, Function<BehaviorLock, List<VersionPair>> pairs) {
        Policy policy = run.policy();
        Batch.Builder batch = settings();
        BehaviorLock.Builder builder = run.builder(console, policy, analyzed);
        if (!run.quiet) {
            builder.listener(new Progress(console, true));
        }
        try (BehaviorLock lock = builder.build()) {
            batch.pairs(pairs.apply(lock));
            BatchSummary summary = output == null || Console.isStandardOutput(output)
                    ? toStandardOutput(console, lock, batch)
                    : lock.batch(batch.output(output).build());
            console.err().println(summary);
            if (summary.failed() > 0) {
                return Cli.FAILED;
            }
            return summary.highestReviewLevel().reaches(Objects.requireNonNullElse(failOn, policy.threshold())) ? 1 : 0;
        }
    }

    private Batch.Builder settings() {
        if (parallel < 1) {
            throw new BehaviorLockException("--parallel must be 1 or more, not " + parallel);
        }
        try {
            return Batch.builder().parallelism(parallel).cacheGrowthBytes(Quantities.bytes(cacheGrowth));
        } catch (IllegalArgumentException e) {
            throw new BehaviorLockException("--cache-growth cannot be '" + cacheGrowth + "': " + e.getMessage(), e);
        }
    }

    private static BatchSummary toStandardOutput(Console console, BehaviorLock lock, Batch.Builder batch) {
        try {
            Path lines = Files.createTempFile("behaviorlock-batch", ".jsonl");
            try {
                return lock.batch(batch.output(lines).build());
            } finally {
                console.out().writeBytes(Files.readAllBytes(lines));
                Files.delete(lines);
            }
        } catch (IOException e) {
            throw new BehaviorLockException(
                    "cannot use a temporary file (" + e.getMessage() + "). Give --output FILE.", e);
        }
    }
}
