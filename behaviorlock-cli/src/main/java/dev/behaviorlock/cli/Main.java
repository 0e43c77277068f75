package dev.behaviorlock.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The {@code behaviorlock} program. */
public final class Main {
    private static final long CLEAN_UP_MILLIS = 15_000;

    private Main() {}

    /** Runs one command and exits with its code. */
    public static void main(String[] args) {
        StartUp.hasten(args);
        Thread worker = Thread.currentThread();
        CountDownLatch finished = new CountDownLatch(1);
        Console console = Console.system();
        AtomicInteger code = new AtomicInteger(Cli.FAILED);
        // On SIGINT or SIGTERM a review ends with its report. Any other command is interrupted. Both stop their
        // sandboxes and remove their working files.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (finished.getCount() == 0) {
                return;
            }
            if (console.termination().request()) {
                await(finished);
                console.out().flush();
                // The exit code would otherwise be the signal's.
                Runtime.getRuntime().halt(code.get());
            }
            worker.interrupt();
            await(finished);
        }));
        try {
            code.set(Cli.run(console, args));
        } finally {
            finished.countDown();
            System.exit(code.get());
        }
    }

    private static void await(CountDownLatch finished) {
        try {
            finished.await(CLEAN_UP_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
