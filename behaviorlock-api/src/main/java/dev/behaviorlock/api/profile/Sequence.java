package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.io.Sha256;
import java.util.List;

/**
 * Behaviors of one process lineage in the order in which they were first seen. It shows order, not cause, and has
 * no level.
 *
 * @param owner the package whose step started the lineage
 * @param behaviorIds the {@linkplain Behavior#id() ids} of the behaviors, in order
 */
public record Sequence(String owner, List<Digest> behaviorIds) {

    public Sequence {
        behaviorIds = List.copyOf(behaviorIds);
    }

    /** Returns the digest of its behavior ids. */
    public Digest id() {
        return Sha256.ofFields(behaviorIds.stream().map(Digest::hex).toList());
    }
}
