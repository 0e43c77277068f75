package dev.behaviorlock.api.isolation;

import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * What stands behind one restriction.
 *
 * @param restriction the restriction
 * @param mechanism what enforces it; empty when nothing does
 * @param declared what the request asked for, in words that name no path of the host
 * @param assumptions what is assumed of the platform and not checked
 * @param tested whether a check on this host showed the mechanism to be in force
 */
@Value.Builder
public record Enforcement(
        Restriction restriction,
        Optional<String> mechanism,
        String declared,
        List<String> assumptions,
        boolean tested) {

    public Enforcement {
        assumptions = List.copyOf(assumptions);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().tested(false);
    }

    /** Builds an {@link Enforcement}. */
    public static final class Builder extends EnforcementBuilder {
        Builder() {}
    }
}
