package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.npm.registry.Registry;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** Asks the registry who released some updates, beside the runs. What it does not say in time stays unknown. */
public final class PendingPublications implements Supplier<List<Publication>> {
    private static final Duration WAIT_AFTER_RUNS = Duration.ofSeconds(5);
    private static final int POLL_MILLIS = 2;

    private final Deadline deadline;
    private final Map<Publication, Future<Publication>> answers = new LinkedHashMap<>();

    /** Starts asking. */
    public PendingPublications(Registry registry, List<Publication> unknown, Deadline deadline) {
        this.deadline = deadline;
        boolean isLate = deadline.cause().isPresent();
        unknown.forEach(asked ->
                answers.put(asked, isLate ? CompletableFuture.completedFuture(asked) : registry.publication(asked)));
    }

    @Override
    public List<Publication> get() {
        long end = System.nanoTime() + WAIT_AFTER_RUNS.toNanos();
        try {
            while (!answers.values().stream().allMatch(Future::isDone)
                    && end - System.nanoTime() > 0
                    && deadline.cause().isEmpty()) {
                Thread.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            throw Futures.interrupted(e);
        }
        return answers.entrySet().stream()
                .map(answer -> answer.getValue().isDone()
                        ? Futures.unlessItFails(() -> Futures.await(answer.getValue()))
                                .orElse(answer.getKey())
                        : answer.getKey())
                .toList();
    }
}
