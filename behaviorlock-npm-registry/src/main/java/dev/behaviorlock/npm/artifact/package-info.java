/**
 * Packages from a store of your own, in place of a registry.
 *
 * <pre>{@code
 * class DirectoryStore implements ArtifactStore {
 *     public String id() {
 *         return "/srv/packages";
 *     }
 *
 *     public Optional<InputStream> metadata(String name) throws IOException {
 *         return open(Path.of(id(), name, "metadata.json"));
 *     }
 *
 *     public Optional<InputStream> tarball(String name, String version) throws IOException {
 *         return open(Path.of(id(), name, version + ".tgz"));
 *     }
 *
 *     Optional<InputStream> open(Path file) throws IOException {
 *         return Files.exists(file) ? Optional.of(Files.newInputStream(file)) : Optional.empty();
 *     }
 * }
 * BehaviorLock fromDisk = BehaviorLock.builder().artifactStore(new DirectoryStore()).build();
 * }</pre>
 */
@NullMarked
package dev.behaviorlock.npm.artifact;

import org.jspecify.annotations.NullMarked;
