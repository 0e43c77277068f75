package dev.behaviorlock.api.isolation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A program that a backend offers inside its sandbox. */
public final class Tool {
    private final String path;
    private final String version;

    private Tool(Builder builder) {
        this.path = Objects.requireNonNull(builder.path, "path");
        this.version = builder.version;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns its absolute path in the sandbox, with links resolved. */
    public String path() {
        return path;
    }

    /** Returns its version without a leading {@code v}, or nothing when that is unknown. */
    public String version() {
        return version;
    }

    private List<?> values() {
        return Arrays.<Object>asList(path, version);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tool that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Tool" + values();
    }

    /** Builds a {@link Tool}. */
    public static final class Builder {
        private @Nullable String path;
        private String version = "";

        private Builder() {}

        /** Sets {@link Tool#path()}. Required. */
        public Builder path(String path) {
            this.path = path;
            return this;
        }

        /** Sets {@link Tool#version()}. */
        public Builder version(String version) {
            this.version = version;
            return this;
        }

        /** Returns the immutable value. */
        public Tool build() {
            return new Tool(this);
        }
    }
}
