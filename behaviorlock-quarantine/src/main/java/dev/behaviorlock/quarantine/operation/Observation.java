package dev.behaviorlock.quarantine.operation;

import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.report.Report;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Traced runs of one program before and after a patch. */
public final class Observation {
    private final RunResult base;
    private final RunResult patched;
    private final Report report;

    private Observation(Builder builder) {
        this.base = Objects.requireNonNull(builder.base, "base");
        this.patched = Objects.requireNonNull(builder.patched, "patched");
        this.report = Objects.requireNonNull(builder.report, "report");
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the run on the tree before the patch. */
    public RunResult base() {
        return base;
    }

    /** Returns the run on the patched tree. */
    public RunResult patched() {
        return patched;
    }

    /** Returns what only the patched tree did, under the policy's rules. */
    public Report report() {
        return report;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder().base(base).patched(patched).report(report);
    }

    private List<?> values() {
        return Arrays.<Object>asList(base, patched, report);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Observation that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Observation" + values();
    }

    /** Builds an {@link Observation}. */
    public static final class Builder {
        private @Nullable RunResult base;
        private @Nullable RunResult patched;
        private @Nullable Report report;

        private Builder() {}

        /** Sets {@link Observation#base()}. Required. */
        public Builder base(RunResult base) {
            this.base = base;
            return this;
        }

        /** Sets {@link Observation#patched()}. Required. */
        public Builder patched(RunResult patched) {
            this.patched = patched;
            return this;
        }

        /** Sets {@link Observation#report()}. Required. */
        public Builder report(Report report) {
            this.report = report;
            return this;
        }

        /** Returns the immutable value. */
        public Observation build() {
            return new Observation(this);
        }
    }
}
