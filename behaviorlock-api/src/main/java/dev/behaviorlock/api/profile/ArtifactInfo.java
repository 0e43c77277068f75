package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.value.JsonField;

/**
 * The name, size and digest of one artifact.
 *
 * @param name its name in the evidence
 * @param size its size in bytes as it is stored
 * @param digest the digest of those bytes
 */
public record ArtifactInfo(
        String name,
        @JsonField(name = "byteSize") long size,
        @JsonField(name = "sha256") Digest digest) {}
