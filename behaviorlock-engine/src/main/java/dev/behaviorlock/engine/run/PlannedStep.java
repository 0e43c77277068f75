package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.isolation.Step;
import java.util.Map;

/**
 * One command of a workload.
 *
 * @param owner the package that answers for what it does
 * @param script its name, such as {@code postinstall}
 * @param text the step as a reader knows it
 * @param observed false when it only prepares the tree
 * @param step the command; the engine adds the decoys, the instrumentation and {@code HOME} to its environment
 * @param gapByExitCode what an exit code says was not observed
 * @param mayBeIdle whether the exit code {@link #IDLE} means that it found nothing to do
 */
public record PlannedStep(
        String owner,
        String script,
        String text,
        boolean observed,
        Step step,
        Map<Integer, Notice> gapByExitCode,
        boolean mayBeIdle) {
    /** The exit code by which one of our helpers says that it found nothing to do. */
    public static final int IDLE = 113;

    public PlannedStep(String owner, String script, String text, boolean observed, Step step) {
        this(owner, script, text, observed, step, Map.of(), false);
    }
}
