package dev.behaviorlock.npm.artifact;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * Supplies every package in place of npm's registries. It is called from several threads at once, only with valid names
 * and exact versions, and only for what the cache lacks. BehaviorLock closes the streams.
 *
 * <p>It is trusted no more than a registry: each tarball must have the digest that the lockfile or the metadata gives.
 * What it throws becomes a failure with the reason {@link dev.behaviorlock.api.FailureReason#REGISTRY_UNAVAILABLE} and is
 * not retried. To give another reason, throw a {@link dev.behaviorlock.api.BehaviorLockException}.
 */
public interface ArtifactStore {
    /** Returns a lasting name for this store. Stores with different names share no cached metadata. */
    String id();

    /**
     * Opens the JSON that a registry serves for a name, or returns nothing if there is no such package. Under
     * {@code versions}, each version has its {@code package.json} fields and a {@code dist.integrity}. A review of
     * lockfiles that give digests asks only to show who released each update, and does without an answer.
     */
    Optional<InputStream> metadata(String name) throws IOException;

    /** Opens a version's {@code .tgz}, or returns nothing if there is none. */
    Optional<InputStream> tarball(String name, String version) throws IOException;
}
