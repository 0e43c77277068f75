package dev.behaviorlock.cli;

import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;

/** Shows progress on standard error: in a log a line for each event, and on a terminal one line that changes. */
final class Progress implements ProgressListener {
    private static final int BAR_WIDTH = 30;
    private static final int STEPS_IN_A_LOG = 10;

    private final Console console;
    private final boolean barOnly;
    private String bar = "";

    /** @param barOnly for a job with too many events to list */
    Progress(Console console, boolean barOnly) {
        this.console = console;
        this.barOnly = barOnly;
    }

    @Override
    public synchronized void event(ProgressEvent event) {
        ProgressEvent.Kind kind = event.kind();
        if (!console.errorTerminal()
                || barOnly
                || kind == ProgressEvent.Kind.ADVANCED
                || kind == ProgressEvent.Kind.NOTE) {
            ProgressListener.super.event(event);
        } else if (event.stage().isPresent()) {
            console.status(bar + event.stage().get() + " " + event.done() + "/" + event.total());
        } else if (!event.message().isEmpty()) {
            console.status(bar + event.message());
        }
    }

    @Override
    public synchronized void progress(String message) {
        if (!barOnly) {
            console.status("");
            console.err().println("behaviorlock: " + message);
        }
    }

    @Override
    public synchronized void advanced(int done, int total) {
        int filled = total == 0 ? BAR_WIDTH : (int) ((long) BAR_WIDTH * done / total);
        String count = "[" + "=".repeat(filled) + " ".repeat(BAR_WIDTH - filled) + "] " + done + "/" + total;
        if (console.errorTerminal()) {
            bar = done < total ? count + " " : "";
            console.status(bar);
        } else if (done == total || done % Math.max(1, total / STEPS_IN_A_LOG) == 0) {
            console.err().println(count);
        }
    }
}
