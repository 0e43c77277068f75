package dev.behaviorlock.api.report;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One package that a review accounts for. */
public final class PackageChange {
    private final String name;
    private final @Nullable String from;
    private final @Nullable String to;
    private final ChangeStatus status;
    private final @Nullable SkipReason skipReason;
    private final @Nullable FailureReason failureReason;
    private final List<Notice> details;
    private final boolean cached;
    private final @Nullable SourceLocation location;
    private final List<String> dependencyPath;
    private final @Nullable Boolean development;

    private PackageChange(Builder builder) {
        this.name = Objects.requireNonNull(builder.name, "name");
        this.from = builder.from;
        this.to = builder.to;
        this.status = Objects.requireNonNull(builder.status, "status");
        this.skipReason = builder.skipReason;
        this.failureReason = builder.failureReason;
        this.details = List.copyOf(builder.details);
        this.cached = builder.cached;
        this.location = builder.location;
        this.dependencyPath = List.copyOf(builder.dependencyPath);
        this.development = builder.development;
        if ((status == ChangeStatus.SKIPPED) != (skipReason != null)) {
            throw new IllegalArgumentException(name + " needs a skip reason if it was skipped, and only then");
        }
        if (status != ChangeStatus.FAILED && failureReason != null) {
            throw new IllegalArgumentException(name + " did not fail, so it cannot have a failure reason");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns its resolved name. */
    public String name() {
        return name;
    }

    /** Returns the old version; empty for a package that was added. */
    public Optional<String> from() {
        return Optional.ofNullable(from);
    }

    /** Returns the new version; empty for a package that was removed. */
    public Optional<String> to() {
        return Optional.ofNullable(to);
    }

    /** Returns what was done about it. */
    public ChangeStatus status() {
        return status;
    }

    /** Returns why it was skipped; empty for any other status. */
    public Optional<SkipReason> skipReason() {
        return Optional.ofNullable(skipReason);
    }

    /** Returns why it failed; empty for any other status, and in a report of a release that gave no reason. */
    public Optional<FailureReason> failureReason() {
        return Optional.ofNullable(failureReason);
    }

    /** Returns why it was skipped or failed, or why an unchanged version was observed. */
    public List<Notice> details() {
        return details;
    }

    /** Returns whether every observation of it came from the cache. */
    public boolean cached() {
        return cached;
    }

    /** Returns its lockfile entry. */
    public Optional<SourceLocation> location() {
        return Optional.ofNullable(location);
    }

    /** Returns the names from a direct dependency down to this package, both included; empty when that is not known. */
    public List<String> dependencyPath() {
        return dependencyPath;
    }

    /** Returns whether only development dependencies lead to it; empty when that is not known. */
    public Optional<Boolean> development() {
        return Optional.ofNullable(development);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .name(name)
                .from(from)
                .to(to)
                .status(status)
                .skipReason(skipReason)
                .failureReason(failureReason)
                .details(details)
                .cached(cached)
                .location(location)
                .dependencyPath(dependencyPath)
                .development(development);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                name,
                from,
                to,
                status,
                skipReason,
                failureReason,
                details,
                cached,
                location,
                dependencyPath,
                development);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PackageChange that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "PackageChange" + values();
    }

    /** Builds a {@link PackageChange}. */
    public static final class Builder {
        private @Nullable String name;
        private @Nullable String from;
        private @Nullable String to;
        private @Nullable ChangeStatus status;
        private @Nullable SkipReason skipReason;
        private @Nullable FailureReason failureReason;
        private List<Notice> details = List.of();
        private boolean cached;
        private @Nullable SourceLocation location;
        private List<String> dependencyPath = List.of();
        private @Nullable Boolean development;

        private Builder() {}

        /** Sets {@link PackageChange#name()}. Required. */
        public Builder name(String name) {
            this.name = name;
            return this;
        }

        /** Sets {@link PackageChange#from()}. */
        public Builder from(@Nullable String from) {
            this.from = from;
            return this;
        }

        /** Sets {@link PackageChange#to()}. */
        public Builder to(@Nullable String to) {
            this.to = to;
            return this;
        }

        /** Sets {@link PackageChange#status()}. Required. */
        public Builder status(ChangeStatus status) {
            this.status = status;
            return this;
        }

        /** Sets {@link PackageChange#skipReason()}. Required for a package that was skipped. */
        public Builder skipReason(@Nullable SkipReason skipReason) {
            this.skipReason = skipReason;
            return this;
        }

        /** Sets {@link PackageChange#failureReason()}. */
        public Builder failureReason(@Nullable FailureReason failureReason) {
            this.failureReason = failureReason;
            return this;
        }

        /** Sets {@link PackageChange#details()}. */
        public Builder details(List<Notice> details) {
            this.details = details;
            return this;
        }

        /** Sets {@link PackageChange#cached()}. */
        public Builder cached(boolean cached) {
            this.cached = cached;
            return this;
        }

        /** Sets {@link PackageChange#location()}. */
        public Builder location(@Nullable SourceLocation location) {
            this.location = location;
            return this;
        }

        /** Sets {@link PackageChange#dependencyPath()}. */
        public Builder dependencyPath(List<String> dependencyPath) {
            this.dependencyPath = dependencyPath;
            return this;
        }

        /** Sets {@link PackageChange#development()}. */
        public Builder development(@Nullable Boolean development) {
            this.development = development;
            return this;
        }

        /** Returns the immutable value. */
        public PackageChange build() {
            return new PackageChange(this);
        }
    }
}
