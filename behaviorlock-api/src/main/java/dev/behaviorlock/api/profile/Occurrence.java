package dev.behaviorlock.api.profile;

import java.util.Optional;
import org.immutables.value.Value;

/**
 * One distinct way in which a behavior happened, before folding. Rules judge these.
 *
 * @param target the target, resolved and written under its root but not folded
 * @param program the program that acted: the executable and, for an interpreter, its entry script
 * @param pid the acting process as the trace numbers it, or 0 when there is none
 * @param evidence the first line that shows it; a declared behavior may have none
 */
@Value.Builder
public record Occurrence(String target, String program, long pid, Optional<EvidenceRef> evidence) {

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().program("").pid(0);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds an {@link Occurrence}. */
    public static final class Builder extends OccurrenceBuilder {
        Builder() {}
    }
}
