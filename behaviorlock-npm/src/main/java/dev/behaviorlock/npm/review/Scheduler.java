package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.concurrent.Parallel;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.lockfile.Node;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Asks an observer each question once, in parallel. Downloads wait on the network, and runs on the processors. */
final class Scheduler implements AutoCloseable {
    private static final int DOWNLOADS = 16;
    private static final int MAX_RUNS = 8;

    private record Run(LockedTree tree, Phase phase) {}

    private final Observer observer;
    private final Map<LockedPackage, Future<TarballFacts>> facts = new ConcurrentHashMap<>();
    private final Map<Run, Future<Observed>> observations = new ConcurrentHashMap<>();
    private final ExecutorService downloads = pool("download", DOWNLOADS);
    private final ExecutorService runs =
            pool("run", Math.max(2, Math.min(MAX_RUNS, Runtime.getRuntime().availableProcessors())));

    /** These wait for runs and downloads, runs for downloads, and downloads for nothing: no pool starves another. */
    private final ExecutorService packages = pool("package", 4 * DOWNLOADS);

    Scheduler(Observer observer) {
        this.observer = observer;
    }

    private static ExecutorService pool(String name, int threads) {
        return Executors.newFixedThreadPool(threads, Futures.daemons("review-" + name));
    }

    void prefetch(Node node) {
        var unused = fetch(node);
    }

    private Future<TarballFacts> fetch(Node node) {
        return facts.computeIfAbsent(node.entry().locked(), locked -> downloads.submit(() -> observer.facts(locked)));
    }

    TarballFacts facts(Node node) {
        return Futures.await(fetch(node));
    }

    Future<Observed> observe(LockedTree tree, Phase phase) {
        return observations.computeIfAbsent(
                new Run(tree, phase),
                run -> runs.submit(() -> {
                    awaitDownloads();
                    return observer.observe(tree, phase);
                }));
    }

    /** Some scripts give up after a few seconds, and would do less while downloads keep the processors busy. */
    private void awaitDownloads() {
        for (Future<TarballFacts> download : facts.values()) {
            try {
                Futures.await(download);
            } catch (RuntimeException e) {
                // It belongs in the account of whichever package needs that tarball.
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
            }
        }
    }

    <T> Future<T> submit(Callable<T> task) {
        return packages.submit(task);
    }

    /** Returns the cause of one package's failure, for the report. An interruption is no such failure. */
    static String cause(RuntimeException failure) {
        if (failure instanceof CancelledException) {
            throw failure;
        }
        return failure instanceof BehaviorLockException ? String.valueOf(failure.getMessage()) : failure.toString();
    }

    static FailureReason reason(RuntimeException failure) {
        return failure instanceof BehaviorLockException known ? known.failureReason() : FailureReason.INTERNAL;
    }

    /** Interrupts whatever is still running, and waits until its sandboxes are gone. */
    @Override
    public void close() {
        List<ExecutorService> pools = List.of(packages, runs, downloads);
        pools.forEach(ExecutorService::shutdownNow);
        pools.forEach(Parallel::stop);
    }
}
