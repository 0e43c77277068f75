package dev.behaviorlock.isolation.tck;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Work on a thread of its own, which is interrupted and awaited on closing. */
final class BackgroundTask<T> implements AutoCloseable {
    private final FutureTask<T> task;
    private final Thread thread;

    BackgroundTask(Callable<T> work) {
        task = new FutureTask<>(work);
        thread = new Thread(task, "tck-background");
        thread.setDaemon(true);
        thread.start();
    }

    T get() throws InterruptedException, ExecutionException, TimeoutException {
        return task.get(HostView.PATIENCE.toSeconds() * 3, TimeUnit.SECONDS);
    }

    void interrupt() {
        thread.interrupt();
    }

    @Override
    public void close() {
        interrupt();
        try {
            thread.join(HostView.PATIENCE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
