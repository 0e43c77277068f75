package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.common.concurrent.Futures;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** When a call must end with what it has: at its time budget, or when its caller says so. */
public final class Deadline {
    private final CompletableFuture<String> reached = new CompletableFuture<>();
    private final Set<Runnable> actions = ConcurrentHashMap.newKeySet();
    private final boolean hasBudget;

    /** Marks the cancellations that leave a report behind. */
    private static final class Reached extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private Deadline(boolean hasBudget) {
        this.hasBudget = hasBudget;
        var unused = reached.thenRun(() -> actions.forEach(Runnable::run));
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
            var unused = stop.whenComplete((result, failure) -> deadline.reached.complete("it was told to stop"));
        }
        return deadline;
    }

    public boolean hasBudget() {
        return hasBudget;
    }

    /** Returns why the time is up, once it is. */
    public Optional<String> cause() {
        return reached.isDone() ? Optional.of(reached.join()) : Optional.empty();
    }

    /** Runs an action when the time is up, or at once if it is. Cancelling the result forgets the action. */
    public Future<?> whenReached(Runnable action) {
        FutureTask<?> once = new FutureTask<>(action, true) {
            @Override
            protected void done() {
                actions.remove(this);
            }
        };
        actions.add(once);
        if (reached.isDone()) {
            once.run();
        }
        return once;
    }

    /** Does work on this thread. When the time is up, it interrupts the work and throws a {@link #failure}. */
    public <T> T interrupting(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(() -> {
            try {
                return work.call();
            } catch (InterruptedException e) {
                throw Futures.interrupted(e);
            }
        });
        Future<?> watch = whenReached(() -> task.cancel(true));
        task.run();
        watch.cancel(false);
        if (task.isCancelled()) {
            // The interrupt was ours, and the thread still has a report to make.
            Thread.interrupted();
            throw failure(reached.join());
        }
        return Futures.await(task);
    }

    /** The time is up for the whole call, so this is a cancellation, which nobody takes for the fault of one package. */
    public static CancelledException failure(String cause) {
        return new CancelledException(cause, new Reached());
    }

    public static boolean isFailure(RuntimeException failure) {
        return failure.getCause() instanceof Reached;
    }

    /** Returns the result of some work, or nothing if a deadline ended it. */
    public static <T> Optional<T> unlessReached(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (CancelledException e) {
            if (isFailure(e)) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
