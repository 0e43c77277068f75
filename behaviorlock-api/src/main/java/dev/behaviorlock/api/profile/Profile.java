package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.isolation.RunOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.immutables.value.Value;

/**
 * What one version did in one phase: a pure function of its {@link Evidence}. It holds no decoy value.
 *
 * @param capture the facts of the capture
 * @param normalizerVersion the {@linkplain Normalizer#version() version} of the normalizer that derived it
 * @param artifacts the artifacts that it was derived from, sorted by name
 * @param behaviors the distinct behaviors, in an order that depends on their identity alone
 * @param sequences the observed sequences
 * @param processes a bounded list of the processes of the observed steps, parents first
 * @param coverage how much of the evidence was understood
 */
@Value.Builder
public record Profile(
        Capture capture,
        int normalizerVersion,
        List<ArtifactInfo> artifacts,
        List<Behavior> behaviors,
        List<Sequence> sequences,
        List<ObservedProcess> processes,
        Coverage coverage) {

    public Profile {
        artifacts = List.copyOf(artifacts);
        behaviors = List.copyOf(behaviors);
        sequences = List.copyOf(sequences);
        processes = List.copyOf(processes);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().normalizerVersion(0).coverage(new Coverage(true, 0, 0, Map.of(), 0, List.of()));
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Returns what was observed. */
    public Subject subject() {
        return capture.subject();
    }

    /** Returns whether the run ended by itself and its trace is whole. A script that failed is complete. */
    public boolean isComplete() {
        return capture.outcome() == RunOutcome.COMPLETED && coverage.complete();
    }

    /** Returns a digest of what has meaning. Pids, counts, line numbers and decoy values do not change it. */
    public Digest stableDigest() {
        List<String> fields = new ArrayList<>(List.of(
                subject().purl(),
                subject().integrity().orElse(""),
                subject().lockDigest().map(Digest::hex).orElse(""),
                capture.phase().id(),
                capture.provenance().id(),
                capture.network(),
                capture.outcome().id(),
                String.valueOf(coverage.complete())));
        capture.experiment().forEach((name, digest) -> fields.add("experiment " + name + " " + digest));
        for (StepRecord step : capture.steps()) {
            fields.add("step " + step.owner() + " " + step.script() + " "
                    + step.exitCode().orElse(-1));
        }
        behaviors.stream().map(b -> "behavior " + b.id() + b.decoys()).sorted().forEach(fields::add);
        sequences.stream().map(s -> "sequence " + s.id()).sorted().forEach(fields::add);
        return Sha256.ofFields(fields);
    }

    /** Builds a {@link Profile}. */
    public static final class Builder extends ProfileBuilder {
        Builder() {}
    }
}
