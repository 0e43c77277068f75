package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One line of one artifact. */
public final class EvidenceRef {
    private final String artifact;
    private final Digest artifactDigest;
    private final long line;
    private final Digest lineDigest;

    private EvidenceRef(Builder builder) {
        this.artifact = Objects.requireNonNull(builder.artifact, "artifact");
        this.artifactDigest = Objects.requireNonNull(builder.artifactDigest, "artifactDigest");
        this.line = builder.line;
        this.lineDigest = Objects.requireNonNull(builder.lineDigest, "lineDigest");
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the artifact's name. */
    public String artifact() {
        return artifact;
    }

    /** Returns the digest of the whole artifact as it is stored. */
    public Digest artifactDigest() {
        return artifactDigest;
    }

    /** Returns the line number, counted from 1. */
    public long line() {
        return line;
    }

    /** Returns the digest of the line without its line feed. */
    public Digest lineDigest() {
        return lineDigest;
    }

    private List<?> values() {
        return Arrays.<Object>asList(artifact, artifactDigest, line, lineDigest);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EvidenceRef that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "EvidenceRef" + values();
    }

    /** Builds an {@link EvidenceRef}. */
    public static final class Builder {
        private @Nullable String artifact;
        private @Nullable Digest artifactDigest;
        private long line;
        private @Nullable Digest lineDigest;

        private Builder() {}

        /** Sets {@link EvidenceRef#artifact()}. Required. */
        public Builder artifact(String artifact) {
            this.artifact = artifact;
            return this;
        }

        /** Sets {@link EvidenceRef#artifactDigest()}. Required. */
        public Builder artifactDigest(Digest artifactDigest) {
            this.artifactDigest = artifactDigest;
            return this;
        }

        /** Sets {@link EvidenceRef#line()}. */
        public Builder line(long line) {
            this.line = line;
            return this;
        }

        /** Sets {@link EvidenceRef#lineDigest()}. Required. */
        public Builder lineDigest(Digest lineDigest) {
            this.lineDigest = lineDigest;
            return this;
        }

        /** Returns the immutable value. */
        public EvidenceRef build() {
            return new EvidenceRef(this);
        }
    }
}
