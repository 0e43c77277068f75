package dev.behaviorlock.api.report;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A decision to accept some findings. They stay visible, and no longer count towards a threshold. */
public final class Waiver {
    private final String packageName;
    private final RuleId rule;
    private final String target;
    private final String reason;
    private final @Nullable LocalDate expires;

    private Waiver(Builder builder) {
        this.packageName = Objects.requireNonNull(builder.packageName, "packageName");
        this.rule = Objects.requireNonNull(builder.rule, "rule");
        this.target = builder.target;
        this.reason = Objects.requireNonNull(builder.reason, "reason");
        this.expires = builder.expires;
        if (reason.isBlank()) {
            throw new IllegalArgumentException("a waiver needs a reason");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the owner whose findings are accepted. */
    public String packageName() {
        return packageName;
    }

    /** Returns the rule whose findings are accepted. */
    public RuleId rule() {
        return rule;
    }

    /**
     * Returns a pattern for the whole target: {@code *} matches within a path segment or host label, {@code **}
     * anything.
     */
    public String target() {
        return target;
    }

    /** Returns why they are accepted. */
    public String reason() {
        return reason;
    }

    /** Returns the last day on which it applies. */
    public Optional<LocalDate> expires() {
        return Optional.ofNullable(expires);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .packageName(packageName)
                .rule(rule)
                .target(target)
                .reason(reason)
                .expires(expires);
    }

    private List<?> values() {
        return Arrays.<Object>asList(packageName, rule, target, reason, expires);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Waiver that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Waiver" + values();
    }

    /** Builds a {@link Waiver}. */
    public static final class Builder {
        private @Nullable String packageName;
        private @Nullable RuleId rule;
        private String target = "**";
        private @Nullable String reason;
        private @Nullable LocalDate expires;

        private Builder() {}

        /** Sets {@link Waiver#packageName()}. Required. */
        public Builder packageName(String packageName) {
            this.packageName = packageName;
            return this;
        }

        /** Sets {@link Waiver#rule()}. Required. */
        public Builder rule(RuleId rule) {
            this.rule = rule;
            return this;
        }

        /** Sets {@link Waiver#target()}. */
        public Builder target(String target) {
            this.target = target;
            return this;
        }

        /** Sets {@link Waiver#reason()}. Required. */
        public Builder reason(String reason) {
            this.reason = reason;
            return this;
        }

        /** Sets {@link Waiver#expires()}. */
        public Builder expires(@Nullable LocalDate expires) {
            this.expires = expires;
            return this;
        }

        /** Returns the immutable value. */
        public Waiver build() {
            return new Waiver(this);
        }
    }
}
