package dev.behaviorlock.api.isolation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The result of a backend's probe. */
public final class Availability {
    private final String backend;
    private final @Nullable Toolchain toolchain;
    private final @Nullable EnforcementReport enforcement;
    private final String cause;
    private final String remedy;

    private Availability(Builder builder) {
        this.backend = Objects.requireNonNull(builder.backend, "backend");
        this.toolchain = builder.toolchain;
        this.enforcement = builder.enforcement;
        this.cause = builder.cause;
        this.remedy = builder.remedy;
        if (cause.isEmpty() == (toolchain == null || enforcement == null)) {
            throw new IllegalArgumentException("give either a toolchain and an enforcement report, or a cause");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the backend's id. */
    public String backend() {
        return backend;
    }

    /** Returns what a usable backend runs. */
    public Optional<Toolchain> toolchain() {
        return Optional.ofNullable(toolchain);
    }

    /** Returns what a usable backend enforces for a restricted request. */
    public Optional<EnforcementReport> enforcement() {
        return Optional.ofNullable(enforcement);
    }

    /** Returns why the backend is not usable. */
    public String cause() {
        return cause;
    }

    /** Returns what would make it usable. */
    public String remedy() {
        return remedy;
    }

    /** Returns the answer of a backend whose probe passed. */
    public static Availability usable(Toolchain toolchain, EnforcementReport enforcement) {
        return builder()
                .backend(toolchain.backend())
                .toolchain(toolchain)
                .enforcement(enforcement)
                .build();
    }

    /** Returns the answer of a backend that cannot run here. */
    public static Availability unusable(String backend, String cause, String remedy) {
        return builder().backend(backend).cause(cause).remedy(remedy).build();
    }

    /** Returns whether the probe passed. */
    public boolean isUsable() {
        return cause.isEmpty();
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .backend(backend)
                .toolchain(toolchain)
                .enforcement(enforcement)
                .cause(cause)
                .remedy(remedy);
    }

    private List<?> values() {
        return Arrays.<Object>asList(backend, toolchain, enforcement, cause, remedy);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Availability that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Availability" + values();
    }

    /** Builds an {@link Availability}. */
    public static final class Builder {
        private @Nullable String backend;
        private @Nullable Toolchain toolchain;
        private @Nullable EnforcementReport enforcement;
        private String cause = "";
        private String remedy = "";

        private Builder() {}

        /** Sets {@link Availability#backend()}. Required. */
        public Builder backend(String backend) {
            this.backend = backend;
            return this;
        }

        /** Sets {@link Availability#toolchain()}. */
        public Builder toolchain(@Nullable Toolchain toolchain) {
            this.toolchain = toolchain;
            return this;
        }

        /** Sets {@link Availability#enforcement()}. */
        public Builder enforcement(@Nullable EnforcementReport enforcement) {
            this.enforcement = enforcement;
            return this;
        }

        /** Sets {@link Availability#cause()}. */
        public Builder cause(String cause) {
            this.cause = cause;
            return this;
        }

        /** Sets {@link Availability#remedy()}. */
        public Builder remedy(String remedy) {
            this.remedy = remedy;
            return this;
        }

        /** Returns the immutable value. */
        public Availability build() {
            return new Availability(this);
        }
    }
}
