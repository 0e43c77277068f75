package dev.behaviorlock.evidence;

import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Verification;
import java.util.Optional;

/** A profile, the evidence that it was derived from, and the checks that both passed. */
public final class StoredProfile {
    /** The checks of a profile that today's normalizer wrote. */
    static final Verification REPLAYED = new Verification(true, true, false, Optional.empty());

    /** The checks of an older one, whose stored behaviors were set aside. */
    static final Verification REDERIVED = new Verification(true, false, true, Optional.empty());

    private final Profile profile;
    private final Evidence evidence;
    private final Verification verification;
    private final EvidenceContext context;

    StoredProfile(Profile profile, Evidence evidence, Verification verification, EvidenceContext context) {
        this.profile = profile;
        this.evidence = evidence;
        this.verification = verification;
        this.context = context;
    }

    /** Returns the profile as the store's normalizer derives it, never as a file lists it. */
    public Profile profile() {
        return profile;
    }

    /**
     * Returns the evidence. Its artifacts read the stored files again each time, so check what is read against the
     * profile's digests.
     */
    public Evidence evidence() {
        return evidence;
    }

    /** Returns the checks that it passed. */
    public Verification verification() {
        return verification;
    }

    EvidenceContext context() {
        return context;
    }

    StoredProfile signedBy(String keyId) {
        Verification signed =
                new Verification(true, verification.replayed(), verification.rederived(), Optional.of(keyId));
        return new StoredProfile(profile, evidence, signed, context);
    }

    @Override
    public String toString() {
        return profile.subject() + " (" + profile.capture().phase() + ")";
    }
}
