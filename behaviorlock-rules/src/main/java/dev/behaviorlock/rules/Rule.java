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
import java.util.function.Predicate;
import org.immutables.value.Value;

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
@Value.Immutable
public abstract class Rule {
    Rule() {}

    /** Returns an empty builder. */
    public static Builder builder() {
        return new Builder().details("").mediumWhen(act -> false);
    }

    /** Returns its id. */
    public abstract RuleId id();

    /** Returns the level of its findings, or the highest one where {@link #details()} names an exception. */
    public abstract ReviewLevel level();

    /** Returns what was observed, in a few words. It is the reason of each finding. */
    public abstract String description();

    /** Returns sentences on where the rule ends; empty when the description says it all. */
    public abstract String details();

    /** Returns the ids of the MITRE ATT&amp;CK techniques that its findings are consistent with. */
    public abstract List<String> techniques();

    /** Returns the locations, variables, hosts or programs that a standard rule looks for, if it has a list. */
    public abstract List<String> patterns();

    /** The test that {@link Builder#matches} sets. A standard rule's may also look at the rest of the run. */
    abstract Predicate<JudgedAct> when();

    /** The test for those of its acts that are only medium. */
    abstract Predicate<JudgedAct> mediumWhen();

    @Value.Check
    void requireLevel() {
        if (level() == ReviewLevel.NONE) {
            throw new IllegalArgumentException("rule " + id() + " needs a level: to accept findings, use a waiver");
        }
    }

    boolean matches(JudgedAct act) {
        try {
            return when().test(act);
        } catch (RuntimeException e) {
            throw new BehaviorLockException(
                    FailureReason.RULE_FAILED,
                    "the rule " + id() + " threw " + e + " when asked about "
                            + act.behavior().type() + " " + act.occurrence().target() + "; correct the rule",
                    e);
        }
    }

    ReviewLevel levelOf(JudgedAct act) {
        return mediumWhen().test(act) ? ReviewLevel.MEDIUM : level();
    }

    @Override
    public String toString() {
        return id() + " " + level().id() + " " + description();
    }

    /** Builds a {@link Rule}. */
    public static final class Builder extends ImmutableRule.Builder {
        Builder() {}

        /**
         * Sets the test, which is asked about each occurrence of each behavior of both sides. It must be thread-safe
         * and depend on its arguments alone. If it throws, the comparison fails with {@link FailureReason#RULE_FAILED}
         * and a message that names the rule. Required.
         */
        public Builder matches(BiPredicate<Behavior, Occurrence> test) {
            Objects.requireNonNull(test, "test");
            return when(act -> test.test(act.behavior(), act.occurrence()));
        }
    }
}
