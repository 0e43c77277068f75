/**
 * Reads commits, trees and blobs straight from a repository's object files.
 *
 * <pre>{@code
 * try (GitRepository repository = GitRepository.discover(directory)) {
 *     String commit = repository.resolve("origin/main");
 *     Optional<byte[]> lockfile =
 *             repository.find(commit, "package-lock.json").map(entry -> repository.blob(entry, 64 << 20));
 * }
 * }</pre>
 *
 * <p>No {@code git} program runs, so no hook, filter, attribute, replacement ref, graft or promisor remote
 * can take effect. Of the configuration, only the name of the hash function is read.
 */
@NullMarked
package dev.behaviorlock.git;

import org.jspecify.annotations.NullMarked;
