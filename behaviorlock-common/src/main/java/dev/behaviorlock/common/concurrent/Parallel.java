package dev.behaviorlock.common.concurrent;

import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Runs tasks at once, and never returns while one of them, or its sandbox, still runs. */
public final class Parallel {
    /** Returns the results in order. The first failure, or an interrupt, stops the other tasks and is thrown. */
    public static <T, R> List<R> map(List<T> items, int threads, Function<T, R> task) {
        if (items.size() <= 1) {
            return items.stream().map(task).toList();
        }
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, items.size()), Futures.daemons("task"));
        try {
            CompletionService<R> finished = new ExecutorCompletionService<>(pool);
            List<Future<R>> futures = items.stream()
                    .map(item -> finished.submit(() -> task.apply(item)))
                    .toList();
            for (int i = 0; i < futures.size(); i++) {
                Futures.await(finished.take());
            }
            return futures.stream().map(Futures::await).toList();
        } catch (InterruptedException e) {
            throw Futures.interrupted(e);
        } finally {
            stop(pool);
        }
    }

    /** Interrupts a pool's tasks and waits for them, even if this thread is interrupted meanwhile. */
    public static void stop(ExecutorService pool) {
        pool.shutdownNow();
        boolean interrupted = false;
        while (!pool.isTerminated()) {
            try {
                pool.awaitTermination(1, TimeUnit.MINUTES);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
