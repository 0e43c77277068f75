package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.api.isolation.RunOutcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one version did in one phase: a pure function of its {@link Evidence}. It holds no decoy value. */
public final class Profile {
    private final Capture capture;
    private final int normalizerVersion;
    private final List<ArtifactInfo> artifacts;
    private final List<Behavior> behaviors;
    private final List<Sequence> sequences;
    private final List<ObservedProcess> processes;
    private final Coverage coverage;

    private Profile(Builder builder) {
        this.capture = Objects.requireNonNull(builder.capture, "capture");
        this.normalizerVersion = builder.normalizerVersion;
        this.artifacts = List.copyOf(builder.artifacts);
        this.behaviors = List.copyOf(builder.behaviors);
        this.sequences = List.copyOf(builder.sequences);
        this.processes = List.copyOf(builder.processes);
        this.coverage = builder.coverage;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the facts of the capture. */
    public Capture capture() {
        return capture;
    }

    /** Returns the {@linkplain Normalizer#version() version} of the normalizer that derived it. */
    public int normalizerVersion() {
        return normalizerVersion;
    }

    /** Returns the artifacts that it was derived from, sorted by name. */
    public List<ArtifactInfo> artifacts() {
        return artifacts;
    }

    /** Returns the distinct behaviors, in an order that depends on their identity alone. */
    public List<Behavior> behaviors() {
        return behaviors;
    }

    /** Returns the observed sequences. */
    public List<Sequence> sequences() {
        return sequences;
    }

    /** Returns a bounded list of the processes of the observed steps, parents first. */
    public List<ObservedProcess> processes() {
        return processes;
    }

    /** Returns how much of the evidence was understood. */
    public Coverage coverage() {
        return coverage;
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

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .capture(capture)
                .normalizerVersion(normalizerVersion)
                .artifacts(artifacts)
                .behaviors(behaviors)
                .sequences(sequences)
                .processes(processes)
                .coverage(coverage);
    }

    private List<?> values() {
        return Arrays.<Object>asList(capture, normalizerVersion, artifacts, behaviors, sequences, processes, coverage);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Profile that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Profile" + values();
    }

    /** Builds a {@link Profile}. */
    public static final class Builder {
        private @Nullable Capture capture;
        private int normalizerVersion;
        private List<ArtifactInfo> artifacts = List.of();
        private List<Behavior> behaviors = List.of();
        private List<Sequence> sequences = List.of();
        private List<ObservedProcess> processes = List.of();
        private Coverage coverage = Coverage.builder().build();

        private Builder() {}

        /** Sets {@link Profile#capture()}. Required. */
        public Builder capture(Capture capture) {
            this.capture = capture;
            return this;
        }

        /** Sets {@link Profile#normalizerVersion()}. */
        public Builder normalizerVersion(int normalizerVersion) {
            this.normalizerVersion = normalizerVersion;
            return this;
        }

        /** Sets {@link Profile#artifacts()}. */
        public Builder artifacts(List<ArtifactInfo> artifacts) {
            this.artifacts = artifacts;
            return this;
        }

        /** Sets {@link Profile#behaviors()}. */
        public Builder behaviors(List<Behavior> behaviors) {
            this.behaviors = behaviors;
            return this;
        }

        /** Sets {@link Profile#sequences()}. */
        public Builder sequences(List<Sequence> sequences) {
            this.sequences = sequences;
            return this;
        }

        /** Sets {@link Profile#processes()}. */
        public Builder processes(List<ObservedProcess> processes) {
            this.processes = processes;
            return this;
        }

        /** Sets {@link Profile#coverage()}. */
        public Builder coverage(Coverage coverage) {
            this.coverage = coverage;
            return this;
        }

        /** Returns the immutable value. */
        public Profile build() {
            return new Profile(this);
        }
    }
}
