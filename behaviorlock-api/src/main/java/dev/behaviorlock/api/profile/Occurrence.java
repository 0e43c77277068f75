package dev.behaviorlock.api.profile;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One distinct way in which a behavior happened, before folding. Rules judge these. */
public final class Occurrence {
    private final String target;
    private final String program;
    private final long pid;
    private final @Nullable EvidenceRef evidence;

    private Occurrence(Builder builder) {
        this.target = Objects.requireNonNull(builder.target, "target");
        this.program = builder.program;
        this.pid = builder.pid;
        this.evidence = builder.evidence;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the target, resolved and written under its root but not folded. */
    public String target() {
        return target;
    }

    /** Returns the program that acted: the executable and, for an interpreter, its entry script. */
    public String program() {
        return program;
    }

    /** Returns the acting process as the trace numbers it, or 0 when there is none. */
    public long pid() {
        return pid;
    }

    /** Returns the first line that shows it; a declared behavior may have none. */
    public Optional<EvidenceRef> evidence() {
        return Optional.ofNullable(evidence);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder().target(target).program(program).pid(pid).evidence(evidence);
    }

    private List<?> values() {
        return Arrays.<Object>asList(target, program, pid, evidence);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Occurrence that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Occurrence" + values();
    }

    /** Builds an {@link Occurrence}. */
    public static final class Builder {
        private @Nullable String target;
        private String program = "";
        private long pid;
        private @Nullable EvidenceRef evidence;

        private Builder() {}

        /** Sets {@link Occurrence#target()}. Required. */
        public Builder target(String target) {
            this.target = target;
            return this;
        }

        /** Sets {@link Occurrence#program()}. */
        public Builder program(String program) {
            this.program = program;
            return this;
        }

        /** Sets {@link Occurrence#pid()}. */
        public Builder pid(long pid) {
            this.pid = pid;
            return this;
        }

        /** Sets {@link Occurrence#evidence()}. */
        public Builder evidence(@Nullable EvidenceRef evidence) {
            this.evidence = evidence;
            return this;
        }

        /** Returns the immutable value. */
        public Occurrence build() {
            return new Occurrence(this);
        }
    }
}
