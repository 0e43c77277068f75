package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.Digest;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One operation on one input: a repository, a checkout, a directory or a file. */
public final class Request {
    private final String operation;
    private final @Nullable Path repository;
    private final @Nullable Path checkout;
    private final @Nullable Path directory;
    private final @Nullable Path file;
    private final @Nullable String repositoryName;
    private final @Nullable String base;
    private final @Nullable String head;
    private final @Nullable Path patch;
    private final @Nullable Digest patchDigest;
    private final Map<String, String> options;

    private Request(Builder builder) {
        this.operation = Objects.requireNonNull(builder.operation, "operation");
        this.repository = builder.repository;
        this.checkout = builder.checkout;
        this.directory = builder.directory;
        this.file = builder.file;
        this.repositoryName = builder.repositoryName;
        this.base = builder.base;
        this.head = builder.head;
        this.patch = builder.patch;
        this.patchDigest = builder.patchDigest;
        this.options = Collections.unmodifiableMap(new TreeMap<>(builder.options));
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the operation's id, such as {@code node-test/v1}. */
    public String operation() {
        return operation;
    }

    /** Returns a git repository. Only its objects are read, so its work tree and HEAD do not matter. */
    public Optional<Path> repository() {
        return Optional.ofNullable(repository);
    }

    /** Returns a git work tree that must be at the base and unchanged. */
    public Optional<Path> checkout() {
        return Optional.ofNullable(checkout);
    }

    /** Returns a plain directory, for a tree that has no commit. */
    public Optional<Path> directory() {
        return Optional.ofNullable(directory);
    }

    /** Returns a data file. */
    public Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    /** Returns the name under which the result binds the repository or checkout; by default its real path. */
    public Optional<String> repositoryName() {
        return Optional.ofNullable(repositoryName);
    }

    /** Returns the commit to start from, as an id or a ref. */
    public Optional<String> base() {
        return Optional.ofNullable(base);
    }

    /** Returns the commit whose tree the patch must give. */
    public Optional<String> head() {
        return Optional.ofNullable(head);
    }

    /** Returns the patch. */
    public Optional<Path> patch() {
        return Optional.ofNullable(patch);
    }

    /** Returns the digest that the patch must have. */
    public Optional<Digest> patchDigest() {
        return Optional.ofNullable(patchDigest);
    }

    /** Returns the operation's options. */
    public Map<String, String> options() {
        return options;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .operation(operation)
                .repository(repository)
                .checkout(checkout)
                .directory(directory)
                .file(file)
                .repositoryName(repositoryName)
                .base(base)
                .head(head)
                .patch(patch)
                .patchDigest(patchDigest)
                .options(options);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                operation,
                repository,
                checkout,
                directory,
                file,
                repositoryName,
                base,
                head,
                patch,
                patchDigest,
                options);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Request that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Request" + values();
    }

    /** Builds a {@link Request}. */
    public static final class Builder {
        private @Nullable String operation;
        private @Nullable Path repository;
        private @Nullable Path checkout;
        private @Nullable Path directory;
        private @Nullable Path file;
        private @Nullable String repositoryName;
        private @Nullable String base;
        private @Nullable String head;
        private @Nullable Path patch;
        private @Nullable Digest patchDigest;
        private Map<String, String> options = Map.of();

        private Builder() {}

        /** Sets {@link Request#operation()}. Required. */
        public Builder operation(String operation) {
            this.operation = operation;
            return this;
        }

        /** Sets {@link Request#repository()}. */
        public Builder repository(@Nullable Path repository) {
            this.repository = repository;
            return this;
        }

        /** Sets {@link Request#checkout()}. */
        public Builder checkout(@Nullable Path checkout) {
            this.checkout = checkout;
            return this;
        }

        /** Sets {@link Request#directory()}. */
        public Builder directory(@Nullable Path directory) {
            this.directory = directory;
            return this;
        }

        /** Sets {@link Request#file()}. */
        public Builder file(@Nullable Path file) {
            this.file = file;
            return this;
        }

        /** Sets {@link Request#repositoryName()}. */
        public Builder repositoryName(@Nullable String repositoryName) {
            this.repositoryName = repositoryName;
            return this;
        }

        /** Sets {@link Request#base()}. */
        public Builder base(@Nullable String base) {
            this.base = base;
            return this;
        }

        /** Sets {@link Request#head()}. */
        public Builder head(@Nullable String head) {
            this.head = head;
            return this;
        }

        /** Sets {@link Request#patch()}. */
        public Builder patch(@Nullable Path patch) {
            this.patch = patch;
            return this;
        }

        /** Sets {@link Request#patchDigest()}. */
        public Builder patchDigest(@Nullable Digest patchDigest) {
            this.patchDigest = patchDigest;
            return this;
        }

        /** Sets {@link Request#options()}. */
        public Builder options(Map<String, String> options) {
            this.options = options;
            return this;
        }

        /** Returns the immutable value. */
        public Request build() {
            return new Request(this);
        }
    }
}
