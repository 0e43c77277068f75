package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.value.JsonField;

/**
 * One line of one artifact.
 *
 * @param artifact the artifact's name
 * @param artifactDigest the digest of the whole artifact as it is stored
 * @param line the line number, counted from 1
 * @param lineDigest the digest of the line without its line feed
 */
public record EvidenceRef(
        String artifact,
        @JsonField(name = "artifactSha256") Digest artifactDigest,
        long line,
        @JsonField(name = "lineSha256") Digest lineDigest) {}
