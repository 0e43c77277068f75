package dev.behaviorlock.isolation.support;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Threads that serve one run. */
public final class Workers {
    /** Starts a thread that does not keep the JVM alive. */
    public static Thread start(String job, Runnable work) {
        Thread thread = new Thread(work, "behaviorlock-" + job);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** Returns whether the thread ended in time. Clean-up must finish, so an interruption is kept for later. */
    public static boolean join(Thread thread, Duration patience) {
        uninterruptibly(patience, nanos -> TimeUnit.NANOSECONDS.timedJoin(thread, nanos));
        return !thread.isAlive();
    }

    /** Sleeps between two attempts at a clean-up, keeping an interruption for later. */
    public static void pause(Duration time) {
        uninterruptibly(time, TimeUnit.NANOSECONDS::sleep);
    }

    /** Kills a process and waits for its end, keeping an interruption for later. */
    public static void kill(Process process) {
        // Process.destroyForcibly would also close streams that are still being read.
        process.toHandle().destroyForcibly();
        uninterruptibly(Duration.ofSeconds(30), nanos -> process.waitFor(nanos, TimeUnit.NANOSECONDS));
    }

    /** Throws if this thread was interrupted. */
    public static void checkInterrupt() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    /** Returns the result of a blocking call, or throws with a {@link TimeoutException} as the cause if it is late. */
    public static <T> T within(Duration patience, Callable<T> call) throws IOException {
        FutureTask<T> answer = new FutureTask<>(call);
        start("answer", answer);
        try {
            return answer.get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("it gave no answer in " + patience.toSeconds() + " seconds", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    private interface TimedWait {
        void atMost(long nanos) throws InterruptedException;
    }

    /** Goes on waiting when this thread is interrupted, and interrupts it again afterwards. */
    private static void uninterruptibly(Duration patience, TimedWait wait) {
        long end = System.nanoTime() + patience.toNanos();
        try {
            wait.atMost(patience.toNanos());
        } catch (InterruptedException e) {
            uninterruptibly(Duration.ofNanos(end - System.nanoTime()), wait);
            Thread.currentThread().interrupt();
        }
    }
}
