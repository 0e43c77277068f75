package dev.behaviorlock.api.isolation;

import java.util.Optional;
import org.immutables.value.Value;

/**
 * What became of one step that started.
 *
 * @param rootPid the step's first process as the trace numbers it, or 0 in an untraced run
 * @param startLine the trace line, counted from 1, on which that process began the {@code execve} of the step's
 *     command, or 0 in an untraced run
 * @param stderrStart where its part of {@link RunResult#stderr()} begins, which lasts until the next step's does. A
 *     backend that cannot tell the steps' parts apart leaves it at 0.
 * @param exitCode the exit code; empty when a signal ended the step or it never ended
 * @param signal the signal that ended it, such as {@code SIGKILL}
 */
@Value.Builder
public record StepResult(
        long rootPid, long startLine, int stderrStart, Optional<Integer> exitCode, Optional<String> signal) {

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().rootPid(0).startLine(0).stderrStart(0);
    }

    /** Builds a {@link StepResult}. */
    public static final class Builder extends StepResultBuilder {
        Builder() {}
    }
}
