package dev.behaviorlock.api.isolation;

import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** How a run ended, and what was enforced during it. */
@Value.Immutable
public abstract class RunResult {
    RunResult() {}

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().detail("").stdout(new byte[0]).stderr(new byte[0]);
    }

    /** Returns how it ended. */
    public abstract RunOutcome outcome();

    /** Returns the limit that was passed, when the outcome is {@link RunOutcome#LIMIT_EXCEEDED}. */
    public abstract Optional<Restriction> exceeded();

    /** Returns the cause of any outcome other than completed. */
    public abstract String detail();

    /** Returns the results of the steps that started, in order. A completed run has one for each step. */
    public abstract List<StepResult> steps();

    /** Returns the workload's processes, as the trace numbers them, that had to be killed at the end. */
    public abstract List<Long> survivors();

    /** Returns what the steps wrote to standard output, up to the limit. It is untrusted. */
    public abstract byte[] stdout();

    /** Returns what the steps wrote to standard error, up to the limit. It is untrusted. */
    public abstract byte[] stderr();

    /** Returns the requested outputs that were regular files. */
    public abstract List<OutputFile> outputs();

    /** Returns a bounded list of the operations that were refused. */
    public abstract List<Denial> denials();

    /** Returns a bounded list of the destinations that were addressed through the gateway. */
    public abstract List<ConnectionRecord> connections();

    /** Returns what was declared, enforced, assumed and tested. */
    public abstract EnforcementReport enforcement();

    @Value.Check
    void requireLimitNamed() {
        if ((outcome() == RunOutcome.LIMIT_EXCEEDED) != exceeded().isPresent()) {
            throw new IllegalArgumentException("the outcome limit-exceeded and the name of the limit go together");
        }
    }

    /** Builds a {@link RunResult}. */
    public static final class Builder extends ImmutableRunResult.Builder {
        Builder() {}
    }
}
