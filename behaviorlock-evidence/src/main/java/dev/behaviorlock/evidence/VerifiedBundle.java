package dev.behaviorlock.evidence;

import dev.behaviorlock.api.profile.Artifact;
import java.util.List;
import java.util.Map;
import org.immutables.value.Value;

/** A bundle that passed every check. Only {@link Bundles#verify} makes one. */
@Value.Immutable
public abstract class VerifiedBundle {
    VerifiedBundle() {}

    /** Returns what the bundle is for, by default {@link BundleContent#PROFILES}. */
    public abstract String kind();

    /** Returns the trusted key that signed it. */
    public abstract TrustedKey signer();

    /** Returns what the signer asserts, sorted by name. */
    public abstract Map<String, String> claims();

    /** Returns the profiles in the signer's order, each derived again from its evidence. */
    public abstract List<StoredProfile> profiles();

    /**
     * Returns the further files by name. They are read from the bundle's file; if that has changed since, reading one
     * to its end fails.
     */
    public abstract Map<String, Artifact> attachments();
}
