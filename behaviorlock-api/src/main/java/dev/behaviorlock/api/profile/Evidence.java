package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.value.Sorted;
import java.util.Map;
import org.immutables.value.Value;

/**
 * Everything from which a profile is derived.
 *
 * @param capture the facts of the capture
 * @param decoys the decoy values of this capture by their stable ids
 * @param artifacts the artifacts by name: {@link #TRACE}, or {@code trace.PID} for each file of {@code strace -ff}, and
 *     {@link #GATEWAY_LOG}. A capture that ran nothing has none.
 */
@Value.Builder
public record Evidence(Capture capture, Map<String, String> decoys, Map<String, Artifact> artifacts) {

    /** The name of the system call trace. */
    public static final String TRACE = "trace";

    /** The name of the sinkhole's log. */
    public static final String GATEWAY_LOG = "gateway";

    /** The name of the JSON value that a driver or a program returned. Observed code can forge it. */
    public static final String RESULT = "result";

    /** The name of the source lines at which findings may point. No profile is derived from them. */
    public static final String SOURCE = "source";

    public Evidence {
        decoys = Sorted.copyOf(decoys);
        artifacts = Sorted.copyOf(artifacts);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds an {@link Evidence}. */
    public static final class Builder extends EvidenceBuilder {
        Builder() {}
    }
}
