package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.hash.Sha256;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Behaviors of one process lineage in the order in which they were first seen. It shows order, not cause, and has
 * no level.
 */
public final class Sequence {
    private final String owner;
    private final List<Digest> behaviorIds;

    private Sequence(Builder builder) {
        this.owner = Objects.requireNonNull(builder.owner, "owner");
        this.behaviorIds = List.copyOf(builder.behaviorIds);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the package whose step started the lineage. */
    public String owner() {
        return owner;
    }

    /** Returns the {@linkplain Behavior#id() ids} of the behaviors, in order. */
    public List<Digest> behaviorIds() {
        return behaviorIds;
    }

    /** Returns the digest of its behavior ids. */
    public Digest id() {
        return Sha256.ofFields(behaviorIds.stream().map(Digest::hex).toList());
    }

    private List<?> values() {
        return Arrays.<Object>asList(owner, behaviorIds);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sequence that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Sequence" + values();
    }

    /** Builds a {@link Sequence}. */
    public static final class Builder {
        private @Nullable String owner;
        private List<Digest> behaviorIds = List.of();

        private Builder() {}

        /** Sets {@link Sequence#owner()}. Required. */
        public Builder owner(String owner) {
            this.owner = owner;
            return this;
        }

        /** Sets {@link Sequence#behaviorIds()}. */
        public Builder behaviorIds(List<Digest> behaviorIds) {
            this.behaviorIds = behaviorIds;
            return this;
        }

        /** Returns the immutable value. */
        public Sequence build() {
            return new Sequence(this);
        }
    }
}
