package dev.behaviorlock.api.report;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A behavior with the rule that it matched.
 *
 * @param reviewLevel the rule's level
 * @param ruleId the highest rule that matched
 * @param reason what the rule describes, in words
 * @param techniques the ids of MITRE ATT&amp;CK techniques that the behavior is consistent with
 * @param behavior the behavior, with the occurrences that matched
 * @param phase the phase in which it was observed
 * @param waiver the waiver that accepts it
 * @param evidenceText its first evidence line, bounded and without environment values
 * @param location the lockfile entry of its owner
 * @param source the JavaScript that did it
 * @param trigger what was done to see it, such as a {@link NoticeKind#TRIGGER_LOAD load} or a
 *     {@link NoticeKind#TRIGGER_CALL call}
 * @param persona what the sandbox posed as when it appeared, such as {@code win32}; empty for the plain sandbox
 * @param forcedAt the conditions that were turned to reach it, or else the statement whose throw was ignored; empty if
 *     nothing was forced
 * @param acceptance which revision of {@code behaviorlock.lock} accepts it
 */
@Value.Builder
public record Finding(
        ReviewLevel reviewLevel,
        RuleId ruleId,
        String reason,
        List<String> techniques,
        Behavior behavior,
        Phase phase,
        Optional<Waiver> waiver,
        Optional<String> evidenceText,
        Optional<SourceLocation> location,
        Optional<CodeLocation> source,
        Optional<Notice> trigger,
        Optional<String> persona,
        List<CodeLocation> forcedAt,
        Optional<Acceptance> acceptance) {
    public Finding {
        techniques = List.copyOf(techniques);
        forcedAt = List.copyOf(forcedAt);
    }

    /** Returns whether it counts towards a threshold, which it does unless it is waived or accepted. */
    public boolean isOpen() {
        return waiver.isEmpty() && acceptance.isEmpty();
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds a {@link Finding}. */
    public static final class Builder extends FindingBuilder {
        Builder() {}
    }
}
