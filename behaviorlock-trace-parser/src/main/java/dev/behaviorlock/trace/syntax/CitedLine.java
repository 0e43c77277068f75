package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.api.Digest;
import java.util.Arrays;

/** A line of an artifact whose own digest is not known yet. */
public record CitedLine(String artifact, long line, Digest digest) implements Citable {
    static CitedLine of(String artifact, long line, byte[] buffer, int from, int to) {
        return new CitedLine(artifact, line, Digest.of(Arrays.copyOfRange(buffer, from, to)));
    }

    @Override
    public CitedLine site() {
        return this;
    }
}
