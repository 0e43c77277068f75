package dev.behaviorlock.api.isolation;

import org.immutables.value.Value;

/**
 * An operation that a backend refused. This is the sandbox working as it should.
 *
 * @param restriction the restriction that stood in the way
 * @param operation what was tried, such as a system call or a destination
 * @param count how often
 */
@Value.Builder
public record Denial(Restriction restriction, String operation, long count) {

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().count(1);
    }

    /** Builds a {@link Denial}. */
    public static final class Builder extends DenialBuilder {
        Builder() {}
    }
}
