package dev.behaviorlock.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The {@code behaviorlock} program. */
public final class Main {
    private static final long CLEAN_UP_MILLIS = 15_000;

    private Main() {}

    /** Runs one command and exits with its code. */
    public static void main(String[] args) {
        // Otherwise Java keeps the login in a proxy's address from that proxy when the registry has HTTPS.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
        StartUp.hasten(args);
        Thread worker = Thread.currentThread();
        CountDownLatch finished = new CountDownLatch(1);
        // On SIGINT or SIGTERM the library is interrupted, which stops its sandboxes and removes its working files.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (finished.getCount() > 0) {
                worker.interrupt();
                await(finished);
            }
        }));
        int code = Cli.FAILED;
        try {
            code = Cli.run(Console.system(), args);
        } finally {
            finished.countDown();
            System.exit(code);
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
