package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.SecurityIncidentException;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.concurrent.Parallel;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.cache.CacheEntries;
import dev.behaviorlock.engine.cache.CacheLease;
import dev.behaviorlock.npm.diff.PairDiff;
import dev.behaviorlock.npm.install.PackageRequest;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.observe.Settings;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Compares the pairs of a batch in rounds. A round has its own session, so what a session remembers stays bounded. */
final class BatchRun {
    private static final int ROUND_PER_THREAD = 32;

    private final Batch batch;
    private final Settings settings;
    private final Function<Policy, PackageSession> sessions;
    private final Instant started = Instant.now();
    private int finished;

    BatchRun(Batch batch, Settings settings, Function<Policy, PackageSession> sessions) {
        this.batch = batch;
        this.settings = settings;
        this.sessions = sessions;
    }

    BatchSummary run() {
        List<VersionPair> pairs = batch.pairs().stream().distinct().toList();
        try (BatchJournal journal = new BatchJournal(batch.output(), settings.policy())) {
            journal.resume();
            List<VersionPair> left =
                    pairs.stream().filter(pair -> journal.find(pair).isEmpty()).toList();
            int resumed = pairs.size() - left.size();
            finished = resumed;
            settings.listener().advanced(resumed, pairs.size());
            int round = (int) Math.min(left.size(), (long) ROUND_PER_THREAD * batch.parallelism());
            for (int from = 0; from < left.size(); from += round) {
                compareAll(left.subList(from, Math.min(left.size(), from + round)), journal, pairs.size());
                trimCache();
            }
            List<BatchJournal.Done> results =
                    pairs.stream().map(pair -> journal.find(pair).orElseThrow()).toList();
            return new BatchSummary(
                    pairs.size(),
                    resumed,
                    (int) results.stream().filter(result -> !result.complete()).count(),
                    results.stream()
                            .map(BatchJournal.Done::level)
                            .max(Comparator.naturalOrder())
                            .orElse(ReviewLevel.NONE));
        }
    }

    private void compareAll(List<VersionPair> round, BatchJournal journal, int total) {
        CacheLease lease = CacheLease.take(settings.cache());
        try (lease;
                PackageSession session = sessions.apply(journal.policy())) {
            Parallel.map(round, batch.parallelism(), pair -> finish(pair, compare(session, pair, journal), total));
        }
    }

    private Report compare(PackageSession session, VersionPair pair, BatchJournal journal) {
        Report report;
        try {
            PackageRequest older = PackageRef.parse(pair.older()).request();
            report = PairDiff.run(session, older, PackageRef.parse(pair.newer()).request(), null);
        } catch (CancelledException | IsolationUnavailableException | SecurityIncidentException e) {
            // These say nothing of the pair, and hold for every other.
            throw e;
        } catch (RuntimeException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            return journal.addFailure(
                    pair,
                    e instanceof BehaviorLockException known
                            ? known
                            : new BehaviorLockException(FailureReason.INTERNAL, "internal error: " + e, e));
        }
        journal.add(pair, report);
        return report;
    }

    private synchronized int finish(VersionPair pair, Report report, int total) {
        batch.onPair().accept(pair, report);
        ProgressEvent.Builder event =
                ProgressEvent.builder(ProgressEvent.Kind.ADVANCED).count(++finished, total);
        report.comparisons().stream()
                .findFirst()
                .map(comparison -> comparison.candidate().subject())
                .ifPresent(subject -> event.about(subject.name(), subject.version()));
        settings.listener().event(event.build());
        return finished;
    }

    private void trimCache() {
        long kept = 0;
        for (CacheEntries.Entry entry : CacheEntries.all(settings.cache())) {
            if (entry.time().isBefore(started)) {
                return;
            }
            kept += entry.bytes();
            if (kept > batch.cacheGrowthBytes()) {
                entry.removeUnlessInUse();
            }
        }
    }
}
