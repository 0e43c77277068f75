package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.value.JsonField;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * Which checks a stored profile passed. A check that fails throws instead.
 *
 * @param intact whether the evidence has the digests that the profile names
 * @param replayed whether deriving the profile again gave what was stored
 * @param rederived whether an older normalizer wrote it, so that its stored behaviors were set aside and derived again
 * @param signer the id of the trusted key that signed it; empty when no trusted key did
 */
@Value.Builder
public record Verification(
        boolean intact,
        boolean replayed,
        boolean rederived,
        @JsonField(nullIfEmpty = true) Optional<String> signer) {

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().intact(false).replayed(false).rederived(false);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds a {@link Verification}. */
    public static final class Builder extends VerificationBuilder {
        Builder() {}
    }
}
