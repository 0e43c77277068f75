package dev.behaviorlock.api.isolation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a backend declared, enforced, assumed and tested for a run. */
public final class EnforcementReport {
    private final String backend;
    private final IsolationProfile profile;
    private final List<Enforcement> restrictions;

    private EnforcementReport(Builder builder) {
        this.backend = Objects.requireNonNull(builder.backend, "backend");
        this.profile = builder.profile;
        this.restrictions = List.copyOf(builder.restrictions);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the backend's id. */
    public String backend() {
        return backend;
    }

    /** Returns the profile of the capabilities. */
    public IsolationProfile profile() {
        return profile;
    }

    /** Returns one entry for each restriction. */
    public List<Enforcement> restrictions() {
        return restrictions;
    }

    private List<?> values() {
        return Arrays.<Object>asList(backend, profile, restrictions);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EnforcementReport that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "EnforcementReport" + values();
    }

    /** Builds an {@link EnforcementReport}. */
    public static final class Builder {
        private @Nullable String backend;
        private IsolationProfile profile = IsolationProfile.RESTRICTED;
        private List<Enforcement> restrictions = List.of();

        private Builder() {}

        /** Sets {@link EnforcementReport#backend()}. Required. */
        public Builder backend(String backend) {
            this.backend = backend;
            return this;
        }

        /** Sets {@link EnforcementReport#profile()}. */
        public Builder profile(IsolationProfile profile) {
            this.profile = profile;
            return this;
        }

        /** Sets {@link EnforcementReport#restrictions()}. */
        public Builder restrictions(List<Enforcement> restrictions) {
            this.restrictions = restrictions;
            return this;
        }

        /** Returns the immutable value. */
        public EnforcementReport build() {
            return new EnforcementReport(this);
        }
    }
}
