package dev.behaviorlock.api.profile;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One planned step of a capture and what became of it. */
public final class StepRecord {
    private final String owner;
    private final String script;
    private final String text;
    private final String directory;
    private final boolean observed;
    private final long rootPid;
    private final long startLine;
    private final @Nullable Integer exitCode;
    private final @Nullable String signal;
    private final String errorOutput;
    private final boolean idle;

    private StepRecord(Builder builder) {
        this.owner = Objects.requireNonNull(builder.owner, "owner");
        this.script = Objects.requireNonNull(builder.script, "script");
        this.text = builder.text;
        this.directory = Objects.requireNonNull(builder.directory, "directory");
        this.observed = builder.observed;
        this.rootPid = builder.rootPid;
        this.startLine = builder.startLine;
        this.exitCode = builder.exitCode;
        this.signal = builder.signal;
        this.errorOutput = builder.errorOutput;
        this.idle = builder.idle;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the resolved name of the package that it belongs to. */
    public String owner() {
        return owner;
    }

    /** Returns its name, such as {@code postinstall}, {@code require} or {@code import}. */
    public String script() {
        return script;
    }

    /** Returns it as a reader knows it: the script's command, or the entry point. */
    public String text() {
        return text;
    }

    /** Returns its working directory in the sandbox, which is its owner's own directory. */
    public String directory() {
        return directory;
    }

    /** Returns false for a step that only prepares the tree and adds nothing to the profile. */
    public boolean observed() {
        return observed;
    }

    /** Returns its first process as the trace numbers it, or 0 when it never started. */
    public long rootPid() {
        return rootPid;
    }

    /** Returns the trace line on which that process began to execute the step's command, or 0. */
    public long startLine() {
        return startLine;
    }

    /** Returns its exit code; empty when a signal ended it or it never ended. */
    public Optional<Integer> exitCode() {
        return Optional.ofNullable(exitCode);
    }

    /** Returns the signal that ended it, such as {@code SIGKILL}. */
    public Optional<String> signal() {
        return Optional.ofNullable(signal);
    }

    /**
     * Returns the end of a failed step's standard error, with ids in the place of decoy values; otherwise an empty
     * string. The package chose this text, and it is not escaped.
     */
    public String errorOutput() {
        return errorOutput;
    }

    /** Returns whether it found nothing to do, such as no entry point of its kind. Its exit code of 0 is then no success. */
    public boolean idle() {
        return idle;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .owner(owner)
                .script(script)
                .text(text)
                .directory(directory)
                .observed(observed)
                .rootPid(rootPid)
                .startLine(startLine)
                .exitCode(exitCode)
                .signal(signal)
                .errorOutput(errorOutput)
                .idle(idle);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                owner, script, text, directory, observed, rootPid, startLine, exitCode, signal, errorOutput, idle);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StepRecord that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "StepRecord" + values();
    }

    /** Builds a {@link StepRecord}. */
    public static final class Builder {
        private @Nullable String owner;
        private @Nullable String script;
        private String text = "";
        private @Nullable String directory;
        private boolean observed = true;
        private long rootPid;
        private long startLine;
        private @Nullable Integer exitCode;
        private @Nullable String signal;
        private String errorOutput = "";
        private boolean idle;

        private Builder() {}

        /** Sets {@link StepRecord#owner()}. Required. */
        public Builder owner(String owner) {
            this.owner = owner;
            return this;
        }

        /** Sets {@link StepRecord#script()}. Required. */
        public Builder script(String script) {
            this.script = script;
            return this;
        }

        /** Sets {@link StepRecord#text()}. */
        public Builder text(String text) {
            this.text = text;
            return this;
        }

        /** Sets {@link StepRecord#directory()}. Required. */
        public Builder directory(String directory) {
            this.directory = directory;
            return this;
        }

        /** Sets {@link StepRecord#observed()}. */
        public Builder observed(boolean observed) {
            this.observed = observed;
            return this;
        }

        /** Sets {@link StepRecord#rootPid()}. */
        public Builder rootPid(long rootPid) {
            this.rootPid = rootPid;
            return this;
        }

        /** Sets {@link StepRecord#startLine()}. */
        public Builder startLine(long startLine) {
            this.startLine = startLine;
            return this;
        }

        /** Sets {@link StepRecord#exitCode()}. */
        public Builder exitCode(@Nullable Integer exitCode) {
            this.exitCode = exitCode;
            return this;
        }

        /** Sets {@link StepRecord#signal()}. */
        public Builder signal(@Nullable String signal) {
            this.signal = signal;
            return this;
        }

        /** Sets {@link StepRecord#errorOutput()}. */
        public Builder errorOutput(String errorOutput) {
            this.errorOutput = errorOutput;
            return this;
        }

        /** Sets {@link StepRecord#idle()}. */
        public Builder idle(boolean idle) {
            this.idle = idle;
            return this;
        }

        /** Returns the immutable value. */
        public StepRecord build() {
            return new StepRecord(this);
        }
    }
}
