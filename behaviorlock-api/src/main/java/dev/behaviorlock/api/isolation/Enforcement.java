package dev.behaviorlock.api.isolation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What stands behind one restriction. */
public final class Enforcement {
    private final Restriction restriction;
    private final String declared;
    private final @Nullable String mechanism;
    private final List<String> assumptions;
    private final boolean tested;

    private Enforcement(Builder builder) {
        this.restriction = Objects.requireNonNull(builder.restriction, "restriction");
        this.declared = Objects.requireNonNull(builder.declared, "declared");
        this.mechanism = builder.mechanism;
        this.assumptions = List.copyOf(builder.assumptions);
        this.tested = builder.tested;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the restriction. */
    public Restriction restriction() {
        return restriction;
    }

    /** Returns what the request asked for, in words that name no path of the host. */
    public String declared() {
        return declared;
    }

    /** Returns what enforces it; empty when nothing does. */
    public Optional<String> mechanism() {
        return Optional.ofNullable(mechanism);
    }

    /** Returns what is assumed of the platform and not checked. */
    public List<String> assumptions() {
        return assumptions;
    }

    /** Returns whether a check on this host showed the mechanism to be in force. */
    public boolean tested() {
        return tested;
    }

    private List<?> values() {
        return Arrays.<Object>asList(restriction, declared, mechanism, assumptions, tested);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Enforcement that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Enforcement" + values();
    }

    /** Builds an {@link Enforcement}. */
    public static final class Builder {
        private @Nullable Restriction restriction;
        private @Nullable String declared;
        private @Nullable String mechanism;
        private List<String> assumptions = List.of();
        private boolean tested;

        private Builder() {}

        /** Sets {@link Enforcement#restriction()}. Required. */
        public Builder restriction(Restriction restriction) {
            this.restriction = restriction;
            return this;
        }

        /** Sets {@link Enforcement#declared()}. Required. */
        public Builder declared(String declared) {
            this.declared = declared;
            return this;
        }

        /** Sets {@link Enforcement#mechanism()}. */
        public Builder mechanism(@Nullable String mechanism) {
            this.mechanism = mechanism;
            return this;
        }

        /** Sets {@link Enforcement#assumptions()}. */
        public Builder assumptions(List<String> assumptions) {
            this.assumptions = assumptions;
            return this;
        }

        /** Sets {@link Enforcement#tested()}. */
        public Builder tested(boolean tested) {
            this.tested = tested;
            return this;
        }

        /** Returns the immutable value. */
        public Enforcement build() {
            return new Enforcement(this);
        }
    }
}
