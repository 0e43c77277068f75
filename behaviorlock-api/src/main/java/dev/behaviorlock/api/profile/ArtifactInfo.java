package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The name, size and digest of one artifact. */
public final class ArtifactInfo {
    private final String name;
    private final long size;
    private final Digest digest;

    private ArtifactInfo(Builder builder) {
        this.name = Objects.requireNonNull(builder.name, "name");
        this.size = builder.size;
        this.digest = Objects.requireNonNull(builder.digest, "digest");
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns its name in the evidence. */
    public String name() {
        return name;
    }

    /** Returns its size in bytes as it is stored. */
    public long size() {
        return size;
    }

    /** Returns the digest of those bytes. */
    public Digest digest() {
        return digest;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder().name(name).size(size).digest(digest);
    }

    private List<?> values() {
        return Arrays.<Object>asList(name, size, digest);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ArtifactInfo that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "ArtifactInfo" + values();
    }

    /** Builds an {@link ArtifactInfo}. */
    public static final class Builder {
        private @Nullable String name;
        private long size;
        private @Nullable Digest digest;

        private Builder() {}

        /** Sets {@link ArtifactInfo#name()}. Required. */
        public Builder name(String name) {
            this.name = name;
            return this;
        }

        /** Sets {@link ArtifactInfo#size()}. */
        public Builder size(long size) {
            this.size = size;
            return this;
        }

        /** Sets {@link ArtifactInfo#digest()}. Required. */
        public Builder digest(Digest digest) {
            this.digest = digest;
            return this;
        }

        /** Returns the immutable value. */
        public ArtifactInfo build() {
            return new ArtifactInfo(this);
        }
    }
}
