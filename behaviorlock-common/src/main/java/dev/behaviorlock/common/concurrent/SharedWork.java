package dev.behaviorlock.common.concurrent;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs tasks in parallel, once for all who ask for the same key meanwhile. Nothing is remembered afterwards, and a
 * caller that is interrupted does not spoil the task for the others.
 */
public final class SharedWork<T> implements AutoCloseable {
    private static final int IDLE_SECONDS = 5;
    private static final int CLOSE_SECONDS = 10;

    private final ThreadPoolExecutor pool;
    private final Map<String, Future<T>> running = new HashMap<>();

    public SharedWork(String name, int threads) {

        this.pool = new ThreadPoolExecutor(
                threads, threads, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Futures.daemons(name));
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
            throw Futures.closed(e);
        }
        running.put(key, task);
        return task;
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
}
