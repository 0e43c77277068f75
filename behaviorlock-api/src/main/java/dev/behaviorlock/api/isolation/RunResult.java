package dev.behaviorlock.api.isolation;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a run ended, and what was enforced during it. */
public final class RunResult {
    private final RunOutcome outcome;
    private final @Nullable Restriction exceeded;
    private final String detail;
    private final List<StepResult> steps;
    private final List<Long> survivors;
    private final byte[] stdout;
    private final byte[] stderr;
    private final List<OutputFile> outputs;
    private final List<Denial> denials;
    private final List<ConnectionRecord> connections;
    private final EnforcementReport enforcement;

    private RunResult(Builder builder) {
        this.outcome = Objects.requireNonNull(builder.outcome, "outcome");
        this.exceeded = builder.exceeded;
        this.detail = builder.detail;
        this.steps = List.copyOf(builder.steps);
        this.survivors = List.copyOf(builder.survivors);
        this.stdout = builder.stdout.clone();
        this.stderr = builder.stderr.clone();
        this.outputs = List.copyOf(builder.outputs);
        this.denials = List.copyOf(builder.denials);
        this.connections = List.copyOf(builder.connections);
        this.enforcement = Objects.requireNonNull(builder.enforcement, "enforcement");
        if ((outcome == RunOutcome.LIMIT_EXCEEDED) != (exceeded != null)) {
            throw new IllegalArgumentException("the outcome limit-exceeded and the name of the limit go together");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns how it ended. */
    public RunOutcome outcome() {
        return outcome;
    }

    /** Returns the limit that was passed, when the outcome is {@link RunOutcome#LIMIT_EXCEEDED}. */
    public Optional<Restriction> exceeded() {
        return Optional.ofNullable(exceeded);
    }

    /** Returns the cause of any outcome other than completed. */
    public String detail() {
        return detail;
    }

    /** Returns the results of the steps that started, in order. A completed run has one for each step. */
    public List<StepResult> steps() {
        return steps;
    }

    /** Returns the workload's processes, as the trace numbers them, that had to be killed at the end. */
    public List<Long> survivors() {
        return survivors;
    }

    /** Returns what the steps wrote to standard output, up to the limit. It is untrusted. */
    public byte[] stdout() {
        return stdout.clone();
    }

    /** Returns what the steps wrote to standard error, up to the limit. It is untrusted. */
    public byte[] stderr() {
        return stderr.clone();
    }

    /** Returns the requested outputs that were regular files. */
    public List<OutputFile> outputs() {
        return outputs;
    }

    /** Returns a bounded list of the operations that were refused. */
    public List<Denial> denials() {
        return denials;
    }

    /** Returns a bounded list of the destinations that were addressed through the gateway. */
    public List<ConnectionRecord> connections() {
        return connections;
    }

    /** Returns what was declared, enforced, assumed and tested. */
    public EnforcementReport enforcement() {
        return enforcement;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .outcome(outcome)
                .exceeded(exceeded)
                .detail(detail)
                .steps(steps)
                .survivors(survivors)
                .stdout(stdout)
                .stderr(stderr)
                .outputs(outputs)
                .denials(denials)
                .connections(connections)
                .enforcement(enforcement);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                outcome,
                exceeded,
                detail,
                steps,
                survivors,
                ByteBuffer.wrap(stdout),
                ByteBuffer.wrap(stderr),
                outputs,
                denials,
                connections,
                enforcement);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RunResult that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "RunResult" + values();
    }

    /** Builds a {@link RunResult}. */
    public static final class Builder {
        private @Nullable RunOutcome outcome;
        private @Nullable Restriction exceeded;
        private String detail = "";
        private List<StepResult> steps = List.of();
        private List<Long> survivors = List.of();
        private byte[] stdout = new byte[0];
        private byte[] stderr = new byte[0];
        private List<OutputFile> outputs = List.of();
        private List<Denial> denials = List.of();
        private List<ConnectionRecord> connections = List.of();
        private @Nullable EnforcementReport enforcement;

        private Builder() {}

        /** Sets {@link RunResult#outcome()}. Required. */
        public Builder outcome(RunOutcome outcome) {
            this.outcome = outcome;
            return this;
        }

        /** Sets {@link RunResult#exceeded()}. */
        public Builder exceeded(@Nullable Restriction exceeded) {
            this.exceeded = exceeded;
            return this;
        }

        /** Sets {@link RunResult#detail()}. */
        public Builder detail(String detail) {
            this.detail = detail;
            return this;
        }

        /** Sets {@link RunResult#steps()}. */
        public Builder steps(List<StepResult> steps) {
            this.steps = steps;
            return this;
        }

        /** Sets {@link RunResult#survivors()}. */
        public Builder survivors(List<Long> survivors) {
            this.survivors = survivors;
            return this;
        }

        /** Sets {@link RunResult#stdout()}. */
        public Builder stdout(byte[] stdout) {
            this.stdout = stdout;
            return this;
        }

        /** Sets {@link RunResult#stderr()}. */
        public Builder stderr(byte[] stderr) {
            this.stderr = stderr;
            return this;
        }

        /** Sets {@link RunResult#outputs()}. */
        public Builder outputs(List<OutputFile> outputs) {
            this.outputs = outputs;
            return this;
        }

        /** Sets {@link RunResult#denials()}. */
        public Builder denials(List<Denial> denials) {
            this.denials = denials;
            return this;
        }

        /** Sets {@link RunResult#connections()}. */
        public Builder connections(List<ConnectionRecord> connections) {
            this.connections = connections;
            return this;
        }

        /** Sets {@link RunResult#enforcement()}. Required. */
        public Builder enforcement(EnforcementReport enforcement) {
            this.enforcement = enforcement;
            return this;
        }

        /** Returns the immutable value. */
        public RunResult build() {
            return new RunResult(this);
        }
    }
}
