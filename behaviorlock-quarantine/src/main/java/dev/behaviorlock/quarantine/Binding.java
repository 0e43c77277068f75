package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.Digest;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a result is about. As an expectation, it holds a result to each part that is set. */
public final class Binding {
    private final @Nullable String operation;
    private final @Nullable String repository;
    private final @Nullable String base;
    private final @Nullable String head;
    private final @Nullable Digest patch;
    private final @Nullable Digest file;

    private Binding(Builder builder) {
        this.operation = builder.operation;
        this.repository = builder.repository;
        this.base = builder.base;
        this.head = builder.head;
        this.patch = builder.patch;
        this.file = builder.file;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the operation's id. */
    public Optional<String> operation() {
        return Optional.ofNullable(operation);
    }

    /** Returns the repository's name. */
    public Optional<String> repository() {
        return Optional.ofNullable(repository);
    }

    /** Returns the full id of the base commit. */
    public Optional<String> base() {
        return Optional.ofNullable(base);
    }

    /** Returns the full id of the head commit. */
    public Optional<String> head() {
        return Optional.ofNullable(head);
    }

    /** Returns the digest of the patch. */
    public Optional<Digest> patch() {
        return Optional.ofNullable(patch);
    }

    /** Returns the digest of the data file. */
    public Optional<Digest> file() {
        return Optional.ofNullable(file);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .operation(operation)
                .repository(repository)
                .base(base)
                .head(head)
                .patch(patch)
                .file(file);
    }

    private List<?> values() {
        return Arrays.<Object>asList(operation, repository, base, head, patch, file);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Binding that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Binding" + values();
    }

    /** Builds a {@link Binding}. */
    public static final class Builder {
        private @Nullable String operation;
        private @Nullable String repository;
        private @Nullable String base;
        private @Nullable String head;
        private @Nullable Digest patch;
        private @Nullable Digest file;

        private Builder() {}

        /** Sets {@link Binding#operation()}. */
        public Builder operation(@Nullable String operation) {
            this.operation = operation;
            return this;
        }

        /** Sets {@link Binding#repository()}. */
        public Builder repository(@Nullable String repository) {
            this.repository = repository;
            return this;
        }

        /** Sets {@link Binding#base()}. */
        public Builder base(@Nullable String base) {
            this.base = base;
            return this;
        }

        /** Sets {@link Binding#head()}. */
        public Builder head(@Nullable String head) {
            this.head = head;
            return this;
        }

        /** Sets {@link Binding#patch()}. */
        public Builder patch(@Nullable Digest patch) {
            this.patch = patch;
            return this;
        }

        /** Sets {@link Binding#file()}. */
        public Builder file(@Nullable Digest file) {
            this.file = file;
            return this;
        }

        /** Returns the immutable value. */
        public Binding build() {
            return new Binding(this);
        }
    }
}
