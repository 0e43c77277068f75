package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.CancelledException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** When a review must end with what it has: at its time budget, or when its caller says so. */
public final class Deadline {
    private final CompletableFuture<String> reached = new CompletableFuture<>();

    /** Marks the cancellations that leave a report behind. */
    private static final class Reached extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final boolean hasBudget;

    private Deadline(boolean hasBudget) {
        this.hasBudget = hasBudget;
    }

    boolean hasBudget() {
        return hasBudget;
    }

    public static Deadline never() {
        return new Deadline(false);
    }

    /** Starts the clock. */
    public static Deadline start(Optional<Duration> budget, @Nullable CompletionStage<?> stop) {
        Deadline deadline = new Deadline(budget.isPresent());
        budget.ifPresent(time -> {
            String words = time.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
            var unused = deadline.reached.completeOnTimeout(
                    "the time budget of " + words + " ran out", time.toMillis(), TimeUnit.MILLISECONDS);
        });
        if (stop != null) {
            var unused =
                    stop.whenComplete((result, failure) -> deadline.reached.complete("the review was told to stop"));
        }
        return deadline;
    }

    /** Returns why the time is up, once it is. */
    Optional<String> cause() {
        return reached.isDone() ? Optional.of(reached.join()) : Optional.empty();
    }

    /** The time is up for the review, not for one package, so no failure of a baseline or a dependency may stand for it. */
    static CancelledException failure(String cause) {
        return new CancelledException(cause, new Reached());
    }

    static boolean isFailure(RuntimeException failure) {
        return failure.getCause() instanceof Reached;
    }

    /** Runs an action when the time is up, or at once if it is. Cancelling the result forgets the action. */
    Future<?> whenReached(Runnable action) {
        return reached.thenRun(action);
    }
}
