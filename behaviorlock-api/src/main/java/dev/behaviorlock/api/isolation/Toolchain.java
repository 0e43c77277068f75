package dev.behaviorlock.api.isolation;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The identity of a backend and of what runs inside it. Two runs are comparable only when these are equal. */
public final class Toolchain {
    private final String backend;
    private final String backendVersion;
    private final @Nullable String image;
    private final String architecture;
    private final String libc;
    private final String tracer;
    private final int traceDialect;
    private final List<String> searchPath;
    private final Map<String, Tool> tools;

    private Toolchain(Builder builder) {
        this.backend = Objects.requireNonNull(builder.backend, "backend");
        this.backendVersion = builder.backendVersion;
        this.image = builder.image;
        this.architecture = Objects.requireNonNull(builder.architecture, "architecture");
        this.libc = builder.libc;
        this.tracer = builder.tracer;
        this.traceDialect = builder.traceDialect;
        this.searchPath = List.copyOf(builder.searchPath);
        this.tools = Collections.unmodifiableMap(new TreeMap<>(builder.tools));
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the backend's {@linkplain IsolatedRunner#id() id}. */
    public String backend() {
        return backend;
    }

    /** Returns the version of the program that isolates. */
    public String backendVersion() {
        return backendVersion;
    }

    /** Returns the content id of the image, for a backend that uses one. */
    public Optional<String> image() {
        return Optional.ofNullable(image);
    }

    /** Returns the processor as {@code uname -m} names it. */
    public String architecture() {
        return architecture;
    }

    /** Returns the C library: {@code glibc} or {@code musl}. */
    public String libc() {
        return libc;
    }

    /** Returns the tracer's name and version. */
    public String tracer() {
        return tracer;
    }

    /** Returns the version of the trace's dialect, as {@link IsolatedRunner} defines it. */
    public int traceDialect() {
        return traceDialect;
    }

    /** Returns the directories that a workload's {@code PATH} should end with. */
    public List<String> searchPath() {
        return searchPath;
    }

    /** Returns the known programs by name. BehaviorLock looks for {@code node}, {@code npm} and {@code sh}. */
    public Map<String, Tool> tools() {
        return tools;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .backend(backend)
                .backendVersion(backendVersion)
                .image(image)
                .architecture(architecture)
                .libc(libc)
                .tracer(tracer)
                .traceDialect(traceDialect)
                .searchPath(searchPath)
                .tools(tools);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                backend, backendVersion, image, architecture, libc, tracer, traceDialect, searchPath, tools);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Toolchain that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Toolchain" + values();
    }

    /** Builds a {@link Toolchain}. */
    public static final class Builder {
        private @Nullable String backend;
        private String backendVersion = "";
        private @Nullable String image;
        private @Nullable String architecture;
        private String libc = "glibc";
        private String tracer = "";
        private int traceDialect = 1;
        private List<String> searchPath = List.of();
        private Map<String, Tool> tools = Map.of();

        private Builder() {}

        /** Sets {@link Toolchain#backend()}. Required. */
        public Builder backend(String backend) {
            this.backend = backend;
            return this;
        }

        /** Sets {@link Toolchain#backendVersion()}. */
        public Builder backendVersion(String backendVersion) {
            this.backendVersion = backendVersion;
            return this;
        }

        /** Sets {@link Toolchain#image()}. */
        public Builder image(@Nullable String image) {
            this.image = image;
            return this;
        }

        /** Sets {@link Toolchain#architecture()}. Required. */
        public Builder architecture(String architecture) {
            this.architecture = architecture;
            return this;
        }

        /** Sets {@link Toolchain#libc()}. */
        public Builder libc(String libc) {
            this.libc = libc;
            return this;
        }

        /** Sets {@link Toolchain#tracer()}. */
        public Builder tracer(String tracer) {
            this.tracer = tracer;
            return this;
        }

        /** Sets {@link Toolchain#traceDialect()}. */
        public Builder traceDialect(int traceDialect) {
            this.traceDialect = traceDialect;
            return this;
        }

        /** Sets {@link Toolchain#searchPath()}. */
        public Builder searchPath(List<String> searchPath) {
            this.searchPath = searchPath;
            return this;
        }

        /** Sets {@link Toolchain#tools()}. */
        public Builder tools(Map<String, Tool> tools) {
            this.tools = tools;
            return this;
        }

        /** Returns the immutable value. */
        public Toolchain build() {
            return new Toolchain(this);
        }
    }
}
