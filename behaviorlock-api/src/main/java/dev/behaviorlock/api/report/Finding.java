package dev.behaviorlock.api.report;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A behavior with the rule that it matched. */
public final class Finding {
    private final ReviewLevel reviewLevel;
    private final RuleId ruleId;
    private final String reason;
    private final List<String> techniques;
    private final Behavior behavior;
    private final Phase phase;
    private final @Nullable Waiver waiver;
    private final @Nullable String evidenceText;
    private final @Nullable SourceLocation location;
    private final @Nullable CodeLocation source;
    private final @Nullable Notice trigger;
    private final @Nullable String persona;
    private final @Nullable Acceptance acceptance;

    private Finding(Builder builder) {
        this.reviewLevel = Objects.requireNonNull(builder.reviewLevel, "reviewLevel");
        this.ruleId = Objects.requireNonNull(builder.ruleId, "ruleId");
        this.reason = Objects.requireNonNull(builder.reason, "reason");
        this.techniques = List.copyOf(builder.techniques);
        this.behavior = Objects.requireNonNull(builder.behavior, "behavior");
        this.phase = Objects.requireNonNull(builder.phase, "phase");
        this.waiver = builder.waiver;
        this.evidenceText = builder.evidenceText;
        this.location = builder.location;
        this.source = builder.source;
        this.trigger = builder.trigger;
        this.persona = builder.persona;
        this.acceptance = builder.acceptance;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the rule's level. */
    public ReviewLevel reviewLevel() {
        return reviewLevel;
    }

    /** Returns the highest rule that matched. */
    public RuleId ruleId() {
        return ruleId;
    }

    /** Returns what the rule describes, in words. */
    public String reason() {
        return reason;
    }

    /** Returns the ids of MITRE ATT&amp;CK techniques that the behavior is consistent with. */
    public List<String> techniques() {
        return techniques;
    }

    /** Returns the behavior, with the occurrences that matched. */
    public Behavior behavior() {
        return behavior;
    }

    /** Returns the phase in which it was observed. */
    public Phase phase() {
        return phase;
    }

    /** Returns the waiver that accepts it. */
    public Optional<Waiver> waiver() {
        return Optional.ofNullable(waiver);
    }

    /** Returns its first evidence line, bounded and without environment values. */
    public Optional<String> evidenceText() {
        return Optional.ofNullable(evidenceText);
    }

    /** Returns the lockfile entry of its owner. */
    public Optional<SourceLocation> location() {
        return Optional.ofNullable(location);
    }

    /** Returns the JavaScript that did it. */
    public Optional<CodeLocation> source() {
        return Optional.ofNullable(source);
    }

    /** Returns what was done to see it, such as a {@link NoticeKind#TRIGGER_LOAD load} or a {@link NoticeKind#TRIGGER_CALL call}. */
    public Optional<Notice> trigger() {
        return Optional.ofNullable(trigger);
    }

    /** Returns what the sandbox posed as when it appeared, such as {@code win32}; empty for the plain sandbox. */
    public Optional<String> persona() {
        return Optional.ofNullable(persona);
    }

    /** Returns which revision of {@code behaviorlock.lock} accepts it. */
    public Optional<Acceptance> acceptance() {
        return Optional.ofNullable(acceptance);
    }

    /** Returns whether it counts towards a threshold, which it does unless it is waived or accepted. */
    public boolean isOpen() {
        return waiver == null && acceptance == null;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .reviewLevel(reviewLevel)
                .ruleId(ruleId)
                .reason(reason)
                .techniques(techniques)
                .behavior(behavior)
                .phase(phase)
                .waiver(waiver)
                .evidenceText(evidenceText)
                .location(location)
                .source(source)
                .trigger(trigger)
                .persona(persona)
                .acceptance(acceptance);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                reviewLevel,
                ruleId,
                reason,
                techniques,
                behavior,
                phase,
                waiver,
                evidenceText,
                location,
                source,
                trigger,
                persona,
                acceptance);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Finding that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Finding" + values();
    }

    /** Builds a {@link Finding}. */
    public static final class Builder {
        private @Nullable ReviewLevel reviewLevel;
        private @Nullable RuleId ruleId;
        private @Nullable String reason;
        private List<String> techniques = List.of();
        private @Nullable Behavior behavior;
        private @Nullable Phase phase;
        private @Nullable Waiver waiver;
        private @Nullable String evidenceText;
        private @Nullable SourceLocation location;
        private @Nullable CodeLocation source;
        private @Nullable Notice trigger;
        private @Nullable String persona;
        private @Nullable Acceptance acceptance;

        private Builder() {}

        /** Sets {@link Finding#reviewLevel()}. Required. */
        public Builder reviewLevel(ReviewLevel reviewLevel) {
            this.reviewLevel = reviewLevel;
            return this;
        }

        /** Sets {@link Finding#ruleId()}. Required. */
        public Builder ruleId(RuleId ruleId) {
            this.ruleId = ruleId;
            return this;
        }

        /** Sets {@link Finding#reason()}. Required. */
        public Builder reason(String reason) {
            this.reason = reason;
            return this;
        }

        /** Sets {@link Finding#techniques()}. */
        public Builder techniques(List<String> techniques) {
            this.techniques = techniques;
            return this;
        }

        /** Sets {@link Finding#behavior()}. Required. */
        public Builder behavior(Behavior behavior) {
            this.behavior = behavior;
            return this;
        }

        /** Sets {@link Finding#phase()}. Required. */
        public Builder phase(Phase phase) {
            this.phase = phase;
            return this;
        }

        /** Sets {@link Finding#waiver()}. */
        public Builder waiver(@Nullable Waiver waiver) {
            this.waiver = waiver;
            return this;
        }

        /** Sets {@link Finding#evidenceText()}. */
        public Builder evidenceText(@Nullable String evidenceText) {
            this.evidenceText = evidenceText;
            return this;
        }

        /** Sets {@link Finding#location()}. */
        public Builder location(@Nullable SourceLocation location) {
            this.location = location;
            return this;
        }

        /** Sets {@link Finding#source()}. */
        public Builder source(@Nullable CodeLocation source) {
            this.source = source;
            return this;
        }

        /** Sets {@link Finding#trigger()}. */
        public Builder trigger(@Nullable Notice trigger) {
            this.trigger = trigger;
            return this;
        }

        /** Sets {@link Finding#persona()}. */
        public Builder persona(@Nullable String persona) {
            this.persona = persona;
            return this;
        }

        /** Sets {@link Finding#acceptance()}. */
        public Builder acceptance(@Nullable Acceptance acceptance) {
            this.acceptance = acceptance;
            return this;
        }

        /** Returns the immutable value. */
        public Finding build() {
            return new Finding(this);
        }
    }
}
