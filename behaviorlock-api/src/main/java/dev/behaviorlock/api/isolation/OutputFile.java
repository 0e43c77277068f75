package dev.behaviorlock.api.isolation;

import org.immutables.value.Value;

/** A regular file brought back from a sandbox. Its content is untrusted. */
@Value.Immutable
public abstract class OutputFile {
    OutputFile() {}

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().content(new byte[0]);
    }

    /** Returns its path in the sandbox. */
    public abstract String path();

    /** Returns its bytes. */
    public abstract byte[] content();

    /** Builds an {@link OutputFile}. */
    public static final class Builder extends ImmutableOutputFile.Builder {
        Builder() {}
    }
}
