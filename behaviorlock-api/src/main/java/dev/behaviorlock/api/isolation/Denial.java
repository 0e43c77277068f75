package dev.behaviorlock.api.isolation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operation that a backend refused. This is the sandbox working as it should. */
public final class Denial {
    private final Restriction restriction;
    private final String operation;
    private final long count;

    private Denial(Builder builder) {
        this.restriction = Objects.requireNonNull(builder.restriction, "restriction");
        this.operation = Objects.requireNonNull(builder.operation, "operation");
        this.count = builder.count;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the restriction that stood in the way. */
    public Restriction restriction() {
        return restriction;
    }

    /** Returns what was tried, such as a system call or a destination. */
    public String operation() {
        return operation;
    }

    /** Returns how often. */
    public long count() {
        return count;
    }

    private List<?> values() {
        return Arrays.<Object>asList(restriction, operation, count);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Denial that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Denial" + values();
    }

    /** Builds a {@link Denial}. */
    public static final class Builder {
        private @Nullable Restriction restriction;
        private @Nullable String operation;
        private long count = 1;

        private Builder() {}

        /** Sets {@link Denial#restriction()}. Required. */
        public Builder restriction(Restriction restriction) {
            this.restriction = restriction;
            return this;
        }

        /** Sets {@link Denial#operation()}. Required. */
        public Builder operation(String operation) {
            this.operation = operation;
            return this;
        }

        /** Sets {@link Denial#count()}. */
        public Builder count(long count) {
            this.count = count;
            return this;
        }

        /** Returns the immutable value. */
        public Denial build() {
            return new Denial(this);
        }
    }
}
