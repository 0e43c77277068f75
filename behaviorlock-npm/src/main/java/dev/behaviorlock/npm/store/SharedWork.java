package dev.behaviorlock.npm.store;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs tasks in parallel, once for all who ask for the same key meanwhile. Nothing is remembered afterwards, and a
 * caller that is interrupted does not spoil the task for the others.
 */
public final class SharedWork<T> implements AutoCloseable, ThreadFactory {
    private static final int IDLE_SECONDS = 5;
    private static final int CLOSE_SECONDS = 10;

    private final String name;
    private final ThreadPoolExecutor pool;
    private final Map<String, Future<T>> running = new HashMap<>();

    public SharedWork(String name, int threads) {
        this.name = name;
        this.pool = new ThreadPoolExecutor(
                threads, threads, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), this);
        pool.allowCoreThreadTimeOut(true);
    }

    /** Starts the task unless one with this key is under way. */
    public synchronized Future<T> start(String key, Callable<T> work) {
        Future<T> shared = running.get(key);
        if (shared != null && !shared.isDone()) {
            return shared;
        }
        FutureTask<T> task = new FutureTask<>(work) {
            @Override
            protected void done() {
                forget(key, this);
            }
        };
        try {
            pool.execute(task);
        } catch (RejectedExecutionException e) {
            throw closed(e);
        }
        running.put(key, task);
        return task;
    }

    /** Waits for a task and throws what it threw. */
    public static <T> T await(Future<T> task) {
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException("interrupted while fetching packages", e);
        } catch (CancellationException e) {
            throw closed(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            throw new BehaviorLockException("fetching a package failed: " + e.getCause(), e);
        }
    }

    @Override
    public Thread newThread(Runnable task) {
        Thread thread = new Thread(task, "behaviorlock-" + name);
        thread.setDaemon(true);
        return thread;
    }

    /** Stops the tasks, and waits briefly so that they can remove what they had half written. */
    @Override
    public void close() {
        for (Runnable waiting : pool.shutdownNow()) {
            ((Future<?>) waiting).cancel(false);
        }
        try {
            pool.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void forget(String key, Future<T> task) {
        running.remove(key, task);
    }

    private static BehaviorLockException closed(RuntimeException cause) {
        return new BehaviorLockException("packages cannot be fetched after close() was called", cause);
    }
}
