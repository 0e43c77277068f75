package dev.behaviorlock.api.isolation;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What became of one step that started. */
public final class StepResult {
    private final long rootPid;
    private final long startLine;
    private final int stderrStart;
    private final @Nullable Integer exitCode;
    private final @Nullable String signal;

    private StepResult(Builder builder) {
        this.rootPid = builder.rootPid;
        this.startLine = builder.startLine;
        this.stderrStart = builder.stderrStart;
        this.exitCode = builder.exitCode;
        this.signal = builder.signal;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the step's first process as the trace numbers it, or 0 in an untraced run. */
    public long rootPid() {
        return rootPid;
    }

    /**
     * Returns the trace line, counted from 1, on which that process began the {@code execve} of the step's command, or
     * 0 in an untraced run.
     */
    public long startLine() {
        return startLine;
    }

    /**
     * Returns where its part of {@link RunResult#stderr()} begins, which lasts until the next step's does. A backend that
     * cannot tell the steps' parts apart leaves it at 0.
     */
    public int stderrStart() {
        return stderrStart;
    }

    /** Returns the exit code; empty when a signal ended the step or it never ended. */
    public Optional<Integer> exitCode() {
        return Optional.ofNullable(exitCode);
    }

    /** Returns the signal that ended it, such as {@code SIGKILL}. */
    public Optional<String> signal() {
        return Optional.ofNullable(signal);
    }

    private List<?> values() {
        return Arrays.<Object>asList(rootPid, startLine, stderrStart, exitCode, signal);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StepResult that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "StepResult" + values();
    }

    /** Builds a {@link StepResult}. */
    public static final class Builder {
        private long rootPid;
        private long startLine;
        private int stderrStart;
        private @Nullable Integer exitCode;
        private @Nullable String signal;

        private Builder() {}

        /** Sets {@link StepResult#rootPid()}. */
        public Builder rootPid(long rootPid) {
            this.rootPid = rootPid;
            return this;
        }

        /** Sets {@link StepResult#startLine()}. */
        public Builder startLine(long startLine) {
            this.startLine = startLine;
            return this;
        }

        /** Sets {@link StepResult#stderrStart()}. */
        public Builder stderrStart(int stderrStart) {
            this.stderrStart = stderrStart;
            return this;
        }

        /** Sets {@link StepResult#exitCode()}. */
        public Builder exitCode(@Nullable Integer exitCode) {
            this.exitCode = exitCode;
            return this;
        }

        /** Sets {@link StepResult#signal()}. */
        public Builder signal(@Nullable String signal) {
            this.signal = signal;
            return this;
        }

        /** Returns the immutable value. */
        public StepResult build() {
            return new StepResult(this);
        }
    }
}
