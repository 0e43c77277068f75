package dev.behaviorlock.cli;

import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;

/** Shows progress on standard error: a line for each event, or on a terminal one bar for a long job. */
final class Progress implements ProgressListener {
    private static final int WIDTH = 30;
    private static final int STEPS_IN_A_LOG = 10;
    private static final String ERASE_LINE = "\033[K";

    private final Console console;
    private final boolean barOnly;
    private boolean barShown;
    private boolean stageShown;

    /** @param barOnly for a job with too many events to list */
    Progress(Console console, boolean barOnly) {
        this.console = console;
        this.barOnly = barOnly;
    }

    /** A terminal shows the current stage on a line that the next output replaces. */
    @Override
    public synchronized void event(ProgressEvent event) {
        if (console.errorTerminal() && !barOnly && !barShown) {
            String stage = event.done() < event.total()
                    ? event.stage()
                            .map(name -> name + " " + event.done() + "/" + event.total())
                            .orElse("")
                    : "";
            if (stageShown || !stage.isEmpty()) {
                console.err().print(ERASE_LINE + stage + "\r");
                console.err().flush();
            }
            stageShown = !stage.isEmpty();
        }
        ProgressListener.super.event(event);
    }

    @Override
    public synchronized void progress(String message) {
        if (!barOnly && !barShown) {
            console.err().println("behaviorlock: " + message);
        }
    }

    @Override
    public synchronized void advanced(int done, int total) {
        int filled = total == 0 ? WIDTH : (int) ((long) WIDTH * done / total);
        String bar = "[" + "=".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + done + "/" + total;
        if (console.errorTerminal()) {
            barShown = done < total;
            console.err().print("\r" + bar + (barShown ? "" : "\n"));
            console.err().flush();
        } else if (done == total || done % Math.max(1, total / STEPS_IN_A_LOG) == 0) {
            console.err().println(bar);
        }
    }
}
