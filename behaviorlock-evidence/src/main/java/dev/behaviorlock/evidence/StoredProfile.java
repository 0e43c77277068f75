package dev.behaviorlock.evidence;

import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Verification;
import java.util.Optional;
import org.immutables.value.Value;

/** A profile, the evidence that it was derived from, and the checks that both passed. */
@Value.Immutable(builder = false, copy = false)
public abstract class StoredProfile {
    /** The checks of a profile that today's normalizer wrote. */
    static final Verification REPLAYED = new Verification(true, true, false, Optional.empty());

    /** The checks of an older one, whose stored behaviors were set aside. */
    static final Verification REDERIVED = new Verification(true, false, true, Optional.empty());

    StoredProfile() {}

    /** Returns the profile as the store's normalizer derives it, never as a file lists it. */
    @Value.Parameter
    public abstract Profile profile();

    /**
     * Returns the evidence. Its artifacts read the stored files again each time, so check what is read against the
     * profile's digests.
     */
    @Value.Parameter
    public abstract Evidence evidence();

    /** Returns the checks that it passed. */
    @Value.Parameter
    public abstract Verification verification();

    @Value.Parameter
    abstract EvidenceContext context();

    StoredProfile signedBy(String keyId) {
        Verification signed =
                new Verification(true, verification().replayed(), verification().rederived(), Optional.of(keyId));
        return ImmutableStoredProfile.of(profile(), evidence(), signed, context());
    }

    @Override
    public String toString() {
        return profile().subject() + " (" + profile().capture().phase() + ")";
    }
}
