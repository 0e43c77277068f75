package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.api.Digest;
import java.util.Arrays;

/** A line of an artifact whose own digest is not known yet. */
public record Site(String artifact, long line, Digest digest) implements Sighting {
    static Site of(String artifact, long line, byte[] buffer, int from, int to) {
        return new Site(artifact, line, Digest.of(Arrays.copyOfRange(buffer, from, to)));
    }

    @Override
    public Site site() {
        return this;
    }
}
