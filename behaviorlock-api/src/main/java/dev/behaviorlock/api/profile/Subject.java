package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a profile is about. */
public final class Subject {
    private final String ecosystem;
    private final String name;
    private final String version;
    private final @Nullable String integrity;
    private final @Nullable Digest lockDigest;

    private Subject(Builder builder) {
        this.ecosystem = builder.ecosystem;
        this.name = Objects.requireNonNull(builder.name, "name");
        this.version = Objects.requireNonNull(builder.version, "version");
        this.integrity = builder.integrity;
        this.lockDigest = builder.lockDigest;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the purl type of the subject. */
    public String ecosystem() {
        return ecosystem;
    }

    /** Returns the name, with its scope. */
    public String name() {
        return name;
    }

    /** Returns the exact version. */
    public String version() {
        return version;
    }

    /** Returns the tarball's subresource integrity, such as {@code sha512-...}. */
    public Optional<String> integrity() {
        return Optional.ofNullable(integrity);
    }

    /** Returns the digest of the dependency tree that was installed with it. */
    public Optional<Digest> lockDigest() {
        return Optional.ofNullable(lockDigest);
    }

    /** Returns the package URL, such as {@code pkg:npm/%40scope/name@1.0.0}. */
    public String purl() {
        return "pkg:" + ecosystem + "/" + encode(name).replace("%2F", "/") + "@" + encode(version);
    }

    private static String encode(String part) {
        return URLEncoder.encode(part, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%7E", "~");
    }

    @Override
    public String toString() {
        return name + "@" + version;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .ecosystem(ecosystem)
                .name(name)
                .version(version)
                .integrity(integrity)
                .lockDigest(lockDigest);
    }

    private List<?> values() {
        return Arrays.<Object>asList(ecosystem, name, version, integrity, lockDigest);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Subject that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    /** Builds a {@link Subject}. */
    public static final class Builder {
        private String ecosystem = "npm";
        private @Nullable String name;
        private @Nullable String version;
        private @Nullable String integrity;
        private @Nullable Digest lockDigest;

        private Builder() {}

        /** Sets {@link Subject#ecosystem()}. */
        public Builder ecosystem(String ecosystem) {
            this.ecosystem = ecosystem;
            return this;
        }

        /** Sets {@link Subject#name()}. Required. */
        public Builder name(String name) {
            this.name = name;
            return this;
        }

        /** Sets {@link Subject#version()}. Required. */
        public Builder version(String version) {
            this.version = version;
            return this;
        }

        /** Sets {@link Subject#integrity()}. */
        public Builder integrity(@Nullable String integrity) {
            this.integrity = integrity;
            return this;
        }

        /** Sets {@link Subject#lockDigest()}. */
        public Builder lockDigest(@Nullable Digest lockDigest) {
            this.lockDigest = lockDigest;
            return this;
        }

        /** Returns the immutable value. */
        public Subject build() {
            return new Subject(this);
        }
    }
}
