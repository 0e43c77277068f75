package dev.behaviorlock.trace.state;

import dev.behaviorlock.trace.syntax.CitedLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One process, with all its threads. A pid that is used again belongs to another of these. */
public final class TracedProcess {
    public final int pid;
    public final @Nullable CitedLine forkedAt;
    public int parentPid;

    /** Its pid as it sees it, in its own namespace. */
    public int ownPid;

    public ActingStep step;
    public String executable = "";

    /** The executable and, for an interpreter, its entry script, as a profile shows them. */
    public String program = "";

    /** Whether it made any call that the trace shows. */
    public boolean seen;

    public boolean triedExec;
    public boolean ended;

    /** The line that shows its end. It is kept only in a run that has survivors. */
    public @Nullable CitedLine endedAt;

    public List<String> command = List.of();
    public @Nullable Integer exitCode;

    TracedProcess(int pid, ActingStep step, @Nullable CitedLine forkedAt) {
        this.pid = pid;
        this.ownPid = pid;
        this.step = step;
        this.forkedAt = forkedAt;
    }
}
