package dev.behaviorlock.api.profile;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One package of the observed tree, as its own tarball describes it. */
public final class InstalledPackage {
    private final String name;
    private final String version;
    private final String directory;
    private final String origin;
    private final @Nullable String integrity;
    private final Map<String, String> scripts;
    private final boolean implicitGyp;
    private final Map<String, String> bins;
    private final Map<String, String> externalSources;
    private final Map<String, String> metadataMismatches;
    private final Map<String, String> disputedEntries;

    private InstalledPackage(Builder builder) {
        this.name = Objects.requireNonNull(builder.name, "name");
        this.version = Objects.requireNonNull(builder.version, "version");
        this.directory = Objects.requireNonNull(builder.directory, "directory");
        this.origin = builder.origin;
        this.integrity = builder.integrity;
        this.scripts = Collections.unmodifiableMap(new TreeMap<>(builder.scripts));
        this.implicitGyp = builder.implicitGyp;
        this.bins = Collections.unmodifiableMap(new TreeMap<>(builder.bins));
        this.externalSources = Collections.unmodifiableMap(new TreeMap<>(builder.externalSources));
        this.metadataMismatches = Collections.unmodifiableMap(new TreeMap<>(builder.metadataMismatches));
        this.disputedEntries = Collections.unmodifiableMap(new TreeMap<>(builder.disputedEntries));
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns its resolved name, never an alias. */
    public String name() {
        return name;
    }

    /** Returns its version. */
    public String version() {
        return version;
    }

    /** Returns its absolute directory in the sandbox. */
    public String directory() {
        return directory;
    }

    /** Returns where it came from: {@code registry}, {@code tarball}, {@code directory} or {@code bundled}. */
    public String origin() {
        return origin;
    }

    /** Returns its tarball's subresource integrity. */
    public Optional<String> integrity() {
        return Optional.ofNullable(integrity);
    }

    /** Returns the commands of its install scripts by event, an implied {@code node-gyp rebuild} included. */
    public Map<String, String> scripts() {
        return scripts;
    }

    /** Returns whether its install script is implied by a {@code binding.gyp}. */
    public boolean implicitGyp() {
        return implicitGyp;
    }

    /** Returns its commands by name, each with a path inside the package. */
    public Map<String, String> bins() {
        return bins;
    }

    /** Returns the specifiers of its dependencies outside the registry, by name. */
    public Map<String, String> externalSources() {
        return externalSources;
    }

    /** Returns, by manifest field, how the registry's metadata differs from the tarball. */
    public Map<String, String> metadataMismatches() {
        return metadataMismatches;
    }

    /** Returns, by the entry's name, how another package manager reads an entry of its tarball differently from npm. */
    public Map<String, String> disputedEntries() {
        return disputedEntries;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .name(name)
                .version(version)
                .directory(directory)
                .origin(origin)
                .integrity(integrity)
                .scripts(scripts)
                .implicitGyp(implicitGyp)
                .bins(bins)
                .externalSources(externalSources)
                .metadataMismatches(metadataMismatches)
                .disputedEntries(disputedEntries);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                name,
                version,
                directory,
                origin,
                integrity,
                scripts,
                implicitGyp,
                bins,
                externalSources,
                metadataMismatches,
                disputedEntries);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof InstalledPackage that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "InstalledPackage" + values();
    }

    /** Builds an {@link InstalledPackage}. */
    public static final class Builder {
        private @Nullable String name;
        private @Nullable String version;
        private @Nullable String directory;
        private String origin = "registry";
        private @Nullable String integrity;
        private Map<String, String> scripts = Map.of();
        private boolean implicitGyp;
        private Map<String, String> bins = Map.of();
        private Map<String, String> externalSources = Map.of();
        private Map<String, String> metadataMismatches = Map.of();
        private Map<String, String> disputedEntries = Map.of();

        private Builder() {}

        /** Sets {@link InstalledPackage#name()}. Required. */
        public Builder name(String name) {
            this.name = name;
            return this;
        }

        /** Sets {@link InstalledPackage#version()}. Required. */
        public Builder version(String version) {
            this.version = version;
            return this;
        }

        /** Sets {@link InstalledPackage#directory()}. Required. */
        public Builder directory(String directory) {
            this.directory = directory;
            return this;
        }

        /** Sets {@link InstalledPackage#origin()}. */
        public Builder origin(String origin) {
            this.origin = origin;
            return this;
        }

        /** Sets {@link InstalledPackage#integrity()}. */
        public Builder integrity(@Nullable String integrity) {
            this.integrity = integrity;
            return this;
        }

        /** Sets {@link InstalledPackage#scripts()}. */
        public Builder scripts(Map<String, String> scripts) {
            this.scripts = scripts;
            return this;
        }

        /** Sets {@link InstalledPackage#implicitGyp()}. */
        public Builder implicitGyp(boolean implicitGyp) {
            this.implicitGyp = implicitGyp;
            return this;
        }

        /** Sets {@link InstalledPackage#bins()}. */
        public Builder bins(Map<String, String> bins) {
            this.bins = bins;
            return this;
        }

        /** Sets {@link InstalledPackage#externalSources()}. */
        public Builder externalSources(Map<String, String> externalSources) {
            this.externalSources = externalSources;
            return this;
        }

        /** Sets {@link InstalledPackage#metadataMismatches()}. */
        public Builder metadataMismatches(Map<String, String> metadataMismatches) {
            this.metadataMismatches = metadataMismatches;
            return this;
        }

        /** Sets {@link InstalledPackage#disputedEntries()}. */
        public Builder disputedEntries(Map<String, String> disputedEntries) {
            this.disputedEntries = disputedEntries;
            return this;
        }

        /** Returns the immutable value. */
        public InstalledPackage build() {
            return new InstalledPackage(this);
        }
    }
}
