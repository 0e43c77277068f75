package dev.behaviorlock.common.concurrent;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.FailureReason;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work on other threads, and what becomes of its failures. */
public final class Futures {
    /** Returns named threads that do not keep a program alive. */
    public static ThreadFactory daemons(String name) {
        AtomicInteger started = new AtomicInteger();
        return task -> {
            Thread thread = new Thread(task, "behaviorlock-" + name + "-" + started.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Waits for a task and throws what it threw. */
    public static <T> T await(Future<T> task) {
        try {
            return task.get();
        } catch (InterruptedException e) {
            throw interrupted(e);
        } catch (CancellationException e) {
            throw closed(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    /** Restores the thread's interrupt, and returns the error for it. */
    public static CancelledException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new CancelledException("interrupted; downloads and sandboxes were stopped", cause);
    }

    /** Returns the error for work that is asked for, or cut short, once its owner is closed. */
    public static BehaviorLockException closed(@Nullable Exception cause) {
        return new BehaviorLockException(
                FailureReason.CANCELLED, "packages cannot be fetched after close() was called", cause);
    }

    /** Returns nothing if the work fails with a {@link BehaviorLockException}. An interruption is thrown. */
    public static <T> Optional<T> unlessItFails(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (CancelledException e) {
            throw e;
        } catch (BehaviorLockException e) {
            return Optional.empty();
        }
    }
}
