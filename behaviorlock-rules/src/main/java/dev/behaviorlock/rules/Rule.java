package dev.behaviorlock.rules;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A kind of observation and the attention that it deserves.
 *
 * <pre>{@code
 * Rule rule = Rule.builder()
 *         .id(RuleId.of("ACME1"))
 *         .level(ReviewLevel.CRITICAL)
 *         .description("An internal host was looked up")
 *         .matches((behavior, occurrence) -> behavior.type().equals(BehaviorType.NETWORK_DNS)
 *                 && occurrence.target().endsWith(".corp.invalid"))
 *         .build();
 * }</pre>
 */
public final class Rule {
    private final RuleId id;
    private final ReviewLevel level;
    private final String description;
    private final String details;
    private final List<String> techniques;
    private final List<String> patterns;
    private final Predicate<JudgedAct> condition;
    private final @Nullable Function<JudgedAct, ReviewLevel> grading;

    private Rule(Builder builder) {
        this.id = Objects.requireNonNull(builder.id, "id");
        this.level = Objects.requireNonNull(builder.level, "level");
        this.description = Objects.requireNonNull(builder.description, "description");
        this.details = builder.details;
        this.techniques = List.copyOf(builder.techniques);
        this.patterns = List.copyOf(builder.patterns);
        this.condition = Objects.requireNonNull(builder.condition, "matches");
        this.grading = builder.grading;
        if (level == ReviewLevel.NONE) {
            throw new IllegalArgumentException("rule " + id + " needs a level: to accept findings, use a waiver");
        }
    }

    /** Returns an empty builder. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns its id. */
    public RuleId id() {
        return id;
    }

    /** Returns the level of its findings, or the highest one where {@link #details()} names an exception. */
    public ReviewLevel level() {
        return level;
    }

    /** Returns what was observed, in a few words. It is the reason of each finding. */
    public String description() {
        return description;
    }

    /** Returns sentences on where the rule ends; empty when the description says it all. */
    public String details() {
        return details;
    }

    /** Returns the ids of the MITRE ATT&amp;CK techniques that its findings are consistent with. */
    public List<String> techniques() {
        return techniques;
    }

    /** Returns the locations, variables, hosts or programs that a standard rule looks for, if it has a list. */
    public List<String> patterns() {
        return patterns;
    }

    boolean matches(JudgedAct act) {
        try {
            return condition.test(act);
        } catch (RuntimeException e) {
            throw new BehaviorLockException(
                    FailureReason.RULE_FAILED,
                    "the rule " + id + " threw " + e + " when asked about "
                            + act.behavior().type() + " " + act.occurrence().target() + "; correct the rule",
                    e);
        }
    }

    ReviewLevel levelOf(JudgedAct act) {
        return grading == null ? level : grading.apply(act);
    }

    @Override
    public String toString() {
        return id + " " + level.id() + " " + description;
    }

    /** Builds a {@link Rule}. */
    public static final class Builder {
        private @Nullable RuleId id;
        private @Nullable ReviewLevel level;
        private @Nullable String description;
        private String details = "";
        private List<String> techniques = List.of();
        private List<String> patterns = List.of();
        private @Nullable Predicate<JudgedAct> condition;
        private @Nullable Function<JudgedAct, ReviewLevel> grading;

        private Builder() {}

        /** Sets {@link Rule#id()}. Required. */
        public Builder id(RuleId id) {
            this.id = id;
            return this;
        }

        /** Sets {@link Rule#level()}. Required. */
        public Builder level(ReviewLevel level) {
            this.level = level;
            return this;
        }

        /** Sets {@link Rule#description()}. Required. */
        public Builder description(String description) {
            this.description = description;
            return this;
        }

        /** Sets {@link Rule#details()}. */
        public Builder details(String details) {
            this.details = details;
            return this;
        }

        /** Sets {@link Rule#techniques()}. */
        public Builder techniques(List<String> techniques) {
            this.techniques = techniques;
            return this;
        }

        /**
         * Sets the test, which is asked about each occurrence of each behavior of both sides. It must be thread-safe
         * and depend on its arguments alone. If it throws, the comparison fails with {@link FailureReason#RULE_FAILED}
         * and a message that names the rule. Required.
         */
        public Builder matches(BiPredicate<Behavior, Occurrence> test) {
            Objects.requireNonNull(test, "test");
            return when(act -> test.test(act.behavior(), act.occurrence()));
        }

        Builder when(Predicate<JudgedAct> condition) {
            this.condition = condition;
            return this;
        }

        Builder graded(Function<JudgedAct, ReviewLevel> grading) {
            this.grading = grading;
            return this;
        }

        Builder patterns(List<String> patterns) {
            this.patterns = patterns;
            return this;
        }

        /** Returns the immutable rule. */
        public Rule build() {
            return new Rule(this);
        }
    }
}
