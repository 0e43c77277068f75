package dev.behaviorlock.api.report;

import dev.behaviorlock.api.value.JsonField;
import java.time.LocalDate;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A decision to accept some findings. They stay visible, and no longer count towards a threshold.
 *
 * @param packageName the owner whose findings are accepted
 * @param rule the rule whose findings are accepted
 * @param target a pattern for the whole target: {@code *} matches within a path segment or host label, and {@code **},
 *     the default, anything
 * @param reason why they are accepted
 * @param expires the last day on which it applies
 */
@Value.Builder
public record Waiver(
        @JsonField(name = "package") String packageName,
        RuleId rule,
        String target,
        String reason,
        Optional<LocalDate> expires) {
    public Waiver {
        if (reason.isBlank()) {
            throw new IllegalArgumentException("a waiver needs a reason");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().target("**");
    }

    /** Builds a {@link Waiver}. */
    public static final class Builder extends WaiverBuilder {
        Builder() {}
    }
}
