package dev.behaviorlock.api.isolation;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A regular file brought back from a sandbox. Its content is untrusted. */
public final class OutputFile {
    private final String path;
    private final byte[] content;

    private OutputFile(Builder builder) {
        this.path = Objects.requireNonNull(builder.path, "path");
        this.content = builder.content.clone();
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns its path in the sandbox. */
    public String path() {
        return path;
    }

    /** Returns its bytes. */
    public byte[] content() {
        return content.clone();
    }

    private List<?> values() {
        return Arrays.<Object>asList(path, ByteBuffer.wrap(content));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof OutputFile that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "OutputFile" + values();
    }

    /** Builds an {@link OutputFile}. */
    public static final class Builder {
        private @Nullable String path;
        private byte[] content = new byte[0];

        private Builder() {}

        /** Sets {@link OutputFile#path()}. Required. */
        public Builder path(String path) {
            this.path = path;
            return this;
        }

        /** Sets {@link OutputFile#content()}. */
        public Builder content(byte[] content) {
            this.content = content;
            return this;
        }

        /** Returns the immutable value. */
        public OutputFile build() {
            return new OutputFile(this);
        }
    }
}
