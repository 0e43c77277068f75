package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.concurrent.Parallel;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.PackageNames;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Asks an observer each question once, in parallel. Downloads wait on the network, and runs on the processors. */
final class Scheduler implements AutoCloseable {
    private static final int DOWNLOADS = 16;
    private static final int MAX_RUNS = 8;

    private record Run(
            LockedTree tree, Phase phase, @Nullable OtherVersion otherVersion) {}

    private final Observer observer;
    private final InstallPlatform host;
    private final Map<LockedPackage, Question<TarballFacts>> facts = new ConcurrentHashMap<>();
    private final Map<Run, Question<Observed>> observations = new ConcurrentHashMap<>();
    private final ExecutorService downloads = pool("download", DOWNLOADS);

    /** One more than there are processors, since each run also waits for its sandbox to start and for the disk. */
    private final ExecutorService runs =
            pool("run", Math.min(MAX_RUNS, Runtime.getRuntime().availableProcessors() + 1));

    /** These wait for runs and downloads, runs for downloads, and downloads for nothing: no pool starves another. */
    private final ExecutorService packages = pool("package", 4 * DOWNLOADS);

    private final Queue<Question<Observed>> waitingRuns =
            new PriorityBlockingQueue<>(MAX_RUNS, Comparator.comparing(run -> run.rank));
    private final Map<String, Integer> ranks = new ConcurrentHashMap<>();
    private final Deadline deadline;
    private final Future<?> deadlineWatch;
    private volatile @Nullable String lockfileCutShort;

    /** A download or a run, which can be given up while others wait for it. */
    private static final class Question<T> extends FutureTask<T> {
        final int rank;

        Question(int rank, Callable<T> work) {
            super(work);
            this.rank = rank;
        }

        void giveUp(String cause) {
            setException(Deadline.failure(cause));
        }
    }

    Scheduler(Observer observer, Deadline deadline) {
        this.observer = observer;
        this.host = observer.host();
        this.deadline = deadline;
        this.deadlineWatch = deadline.whenReached(this::giveUp);
    }

    /** Fails every open question and stops its sandbox. What was answered stays known. */
    private synchronized void giveUp() {
        String cause = deadline.cause().orElseThrow();
        facts.values().forEach(question -> question.giveUp(cause));
        observations.values().forEach(question -> question.giveUp(cause));
        runs.shutdownNow();
        downloads.shutdownNow();
    }

    /** Lets the runs of these packages, old versions included, start in this order. */
    void prioritize(List<Change> changes) {
        changes.forEach(change -> ranks.putIfAbsent(change.after().entry().name(), ranks.size()));
    }

    private static ExecutorService pool(String name, int threads) {
        return Executors.newFixedThreadPool(threads, Futures.daemons("review-" + name));
    }

    InstallPlatform host() {
        return host;
    }

    ReviewGeneration generation() {
        return observer.generation();
    }

    void prefetch(LockNode node) {
        var unused = fetch(node);
    }

    private synchronized Future<TarballFacts> fetch(LockNode node) {
        return facts.computeIfAbsent(
                node.entry().locked(),
                locked -> ask(new Question<>(0, () -> observer.facts(locked)), downloads::execute));
    }

    private <T> Question<T> ask(Question<T> question, Consumer<Question<T>> start) {
        deadline.cause().ifPresentOrElse(question::giveUp, () -> start.accept(question));
        return question;
    }

    /**
     * Returns the facts for a check of the whole lockfile, which has no outcome to fail in. There a tarball that the time did not
     * suffice for is one that cannot be read, and {@link #lockfileCutShort()} remembers it.
     */
    TarballFacts factsForLockfile(LockNode node) {
        try {
            return facts(node);
        } catch (CancelledException e) {
            if (!Deadline.isFailure(e)) {
                throw e;
            }
            lockfileCutShort = String.valueOf(e.getMessage());
            throw new BehaviorLockException(FailureReason.OUT_OF_TIME, String.valueOf(e.getMessage()));
        }
    }

    /** Returns why a check of the lockfile did without a tarball, if the deadline made it. */
    Optional<String> lockfileCutShort() {
        return Optional.ofNullable(lockfileCutShort);
    }

    /** Returns what {@link #factsForLockfile} does, or nothing for a tarball that cannot be read. */
    Optional<TarballFacts> factsIfReadable(LockNode node) {
        return Futures.unlessItFails(() -> factsForLockfile(node));
    }

    /** Returns false for a tarball that cannot be read, whose outcome says why. */
    boolean hasScript(LockNode node) {
        try {
            return facts(node).hasScript();
        } catch (RuntimeException e) {
            return false;
        }
    }

    TarballFacts facts(LockNode node) {
        return Futures.await(fetch(node));
    }

    /** Waits for a run. */
    Observed observe(LockedTree tree, Phase phase, @Nullable OtherVersion otherVersion) {
        return Futures.await(start(tree, phase, otherVersion));
    }

    private synchronized Future<Observed> start(LockedTree tree, Phase phase, @Nullable OtherVersion otherVersion) {
        int rank = ranks.getOrDefault(PackageNames.folderName(tree.subject()), 0);
        return observations.computeIfAbsent(
                new Run(tree, phase, otherVersion),
                run -> ask(new Question<>(rank, () -> observer.observe(tree, phase, otherVersion)), this::enqueue));
    }

    private void enqueue(Question<Observed> run) {
        waitingRuns.add(run);
        runs.execute(() -> {
            awaitDownloads();
            // Not always the same run: a more pressing one may have come meanwhile.
            if (!Thread.currentThread().isInterrupted()) {
                waitingRuns.remove().run();
            }
        });
    }

    /** Some scripts give up after a few seconds, and would do less while downloads keep the processors busy. */
    private void awaitDownloads() {
        for (Future<TarballFacts> download : facts.values()) {
            try {
                Futures.await(download);
            } catch (RuntimeException e) {
                // It belongs in the outcome of whichever package needs that tarball.
                if (Thread.currentThread().isInterrupted()) {
                    return;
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
        deadlineWatch.cancel(false);
        List<ExecutorService> pools = List.of(packages, runs, downloads);
        pools.forEach(ExecutorService::shutdownNow);
        pools.forEach(Parallel::stop);
    }
}
