package dev.behaviorlock.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** SIGTERM or SIGINT, for a command that would rather finish its report than be interrupted. */
final class Termination {
    private final CompletableFuture<Boolean> requested = new CompletableFuture<>();
    private volatile boolean heeded;

    /** Returns the signal. The command must end soon after it. */
    CompletionStage<?> heed() {
        heeded = true;
        return requested;
    }

    /** Gives the signal, and returns whether a command heeds it. */
    boolean request() {
        requested.complete(true);
        return heeded;
    }
}
