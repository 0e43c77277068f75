package dev.behaviorlock.evidence;

import dev.behaviorlock.api.profile.Artifact;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A bundle that passed every check. Only {@link Bundles#verify} makes one. */
public final class VerifiedBundle {
    private final Statement statement;
    private final TrustedKey signer;
    private final List<StoredProfile> profiles;
    private final Map<String, Artifact> attachments;

    VerifiedBundle(
            Statement statement, TrustedKey signer, List<StoredProfile> profiles, Map<String, Artifact> attachments) {
        this.statement = statement;
        this.signer = signer;
        this.profiles = List.copyOf(profiles);
        this.attachments = Collections.unmodifiableMap(new TreeMap<>(attachments));
    }

    /** Returns what the bundle is for, by default {@link BundleContent#PROFILES}. */
    public String kind() {
        return statement.kind();
    }

    /** Returns the trusted key that signed it. */
    public TrustedKey signer() {
        return signer;
    }

    /** Returns what the signer asserts, sorted by name. */
    public Map<String, String> claims() {
        return Collections.unmodifiableMap(new TreeMap<>(statement.claims()));
    }

    /** Returns the profiles in the signer's order, each derived again from its evidence. */
    public List<StoredProfile> profiles() {
        return profiles;
    }

    /**
     * Returns the further files by name. They are read from the bundle's file; if that has changed since, reading one
     * to its end fails.
     */
    public Map<String, Artifact> attachments() {
        return attachments;
    }
}
