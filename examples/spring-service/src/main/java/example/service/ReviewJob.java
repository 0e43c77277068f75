package example.service;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One review on a thread of its own, and what is known of it so far. */
final class ReviewJob {
    private final Map<String, Object> status = new TreeMap<>(Map.of("state", "running"));
    private final Thread thread;
    private volatile @Nullable Report report;

    ReviewJob(String id, BehaviorLock lock, DependencyUpdate update) {
        thread = new Thread(() -> review(lock.withCallName(id), update), "review-" + id);
    }

    void start() {
        thread.start();
    }

    /** Returns once the review's sandboxes are gone. */
    void cancel() throws InterruptedException {
        thread.interrupt();
        thread.join();
    }

    synchronized Map<String, Object> status() {
        return new TreeMap<>(status);
    }

    Optional<Report> report() {
        return Optional.ofNullable(report);
    }

    private void review(BehaviorLock lock, DependencyUpdate update) {
        try {
            Report result =
                    lock.withListener(ProgressListener.ofEvents(this::follow)).review(update);
            report = result;
            set(Map.of(
                    "state",
                    result.isComplete() ? "complete" : "incomplete",
                    "level",
                    result.highestReviewLevel().id(),
                    "verdict",
                    result.verdict().id(),
                    "decision",
                    decision(result)));
        } catch (RuntimeException e) {
            FailureReason reason =
                    e instanceof BehaviorLockException known ? known.failureReason() : FailureReason.INTERNAL;
            set(Map.of(
                    "state",
                    "failed",
                    "reason",
                    reason.id(),
                    "retryable",
                    reason.isRetryable(),
                    "message",
                    String.valueOf(e.getMessage())));
        }
    }

    private static String decision(Report report) {
        return switch (report.verdict()) {
            case QUIET, ACCEPTED, WORTH_A_LOOK -> "allow";
            case NEEDS_REVIEW, NOT_OBSERVED -> "hold";
            case INCOMPLETE -> report.failureReason().orElseThrow().isRetryable() ? "retry" : "hold";
        };
    }

    private void follow(ProgressEvent event) {
        if (event.kind().equals(ProgressEvent.Kind.ADVANCED)) {
            set(Map.of("done", event.done(), "total", event.total()));
        } else if (event.kind().equals(ProgressEvent.Kind.OBSERVING)) {
            set(Map.of("observing", event.packageName().orElseThrow()));
        }
    }

    private synchronized void set(Map<String, Object> fields) {
        status.putAll(fields);
    }
}
