package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.value.JsonField;
import java.util.Optional;

/**
 * Which checks a stored profile passed. A check that fails throws instead.
 *
 * @param intact whether the evidence has the digests that the profile names
 * @param replayed whether deriving the profile again gave what was stored
 * @param rederived whether an older normalizer wrote it, so that its stored behaviors were set aside and derived again
 * @param signer the id of the trusted key that signed it; empty when no trusted key did
 */
public record Verification(
        boolean intact,
        boolean replayed,
        boolean rederived,
        @JsonField(nullIfEmpty = true) Optional<String> signer) {}
