package dev.behaviorlock.api.profile;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Everything from which a profile is derived. */
public final class Evidence {
    /** The name of the system call trace. */
    public static final String TRACE = "trace";

    /** The name of the sinkhole's log. */
    public static final String GATEWAY_LOG = "gateway";

    private final Capture capture;
    private final Map<String, String> decoys;
    private final Map<String, Artifact> artifacts;

    private Evidence(Builder builder) {
        this.capture = Objects.requireNonNull(builder.capture, "capture");
        this.decoys = Collections.unmodifiableMap(new TreeMap<>(builder.decoys));
        this.artifacts = Collections.unmodifiableMap(new TreeMap<>(builder.artifacts));
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the facts of the capture. */
    public Capture capture() {
        return capture;
    }

    /** Returns the decoy values of this capture by their stable ids. */
    public Map<String, String> decoys() {
        return decoys;
    }

    /**
     * Returns the artifacts by name: {@link #TRACE}, or {@code trace.PID} for each file of {@code strace -ff}, and
     * {@link #GATEWAY_LOG}. A capture that ran nothing has none.
     */
    public Map<String, Artifact> artifacts() {
        return artifacts;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder().capture(capture).decoys(decoys).artifacts(artifacts);
    }

    private List<?> values() {
        return Arrays.<Object>asList(capture, decoys, artifacts);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Evidence that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Evidence" + values();
    }

    /** Builds an {@link Evidence}. */
    public static final class Builder {
        private @Nullable Capture capture;
        private Map<String, String> decoys = Map.of();
        private Map<String, Artifact> artifacts = Map.of();

        private Builder() {}

        /** Sets {@link Evidence#capture()}. Required. */
        public Builder capture(Capture capture) {
            this.capture = capture;
            return this;
        }

        /** Sets {@link Evidence#decoys()}. */
        public Builder decoys(Map<String, String> decoys) {
            this.decoys = decoys;
            return this;
        }

        /** Sets {@link Evidence#artifacts()}. */
        public Builder artifacts(Map<String, Artifact> artifacts) {
            this.artifacts = artifacts;
            return this;
        }

        /** Returns the immutable value. */
        public Evidence build() {
            return new Evidence(this);
        }
    }
}
