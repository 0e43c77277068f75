package dev.behaviorlock.api.isolation;

import java.io.OutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ordered steps that share one file system, with all that they may use. */
public final class RunRequest {
    private final List<Step> steps;
    private final List<Input> inputs;
    private final Map<String, Long> outputs;
    private final Capabilities capabilities;
    private final Duration grace;
    private final @Nullable OutputStream traceSink;
    private final @Nullable Gateway gateway;
    private final Set<Feature> demanded;

    private RunRequest(Builder builder) {
        this.steps = List.copyOf(builder.steps);
        this.inputs = List.copyOf(builder.inputs);
        this.outputs = Collections.unmodifiableMap(new TreeMap<>(builder.outputs));
        this.capabilities = builder.capabilities;
        this.grace = builder.grace;
        this.traceSink = builder.traceSink;
        this.gateway = builder.gateway;
        this.demanded = Set.copyOf(builder.demanded);
        if (grace.isNegative()) {
            throw new IllegalArgumentException("the grace period cannot be negative: " + grace);
        }
        for (Map.Entry<String, Long> output : outputs.entrySet()) {
            if (output.getValue() < 0) {
                throw new IllegalArgumentException("the bound of the output " + output.getKey() + " is negative");
            }
        }
        if (steps.isEmpty()) {
            throw new IllegalArgumentException("a request needs a step");
        }
        if ((gateway == null) != capabilities.destinations().isEmpty()) {
            throw new IllegalArgumentException("a gateway and its allowed destinations go together");
        }
        for (Step step : steps) {
            for (String name : step.environment().keySet()) {
                if (!capabilities.variables().contains(name)) {
                    throw new IllegalArgumentException("the variable " + name + " was not granted");
                }
            }
        }
        Stream.concat(inputs.stream().map(Input::path), outputs.keySet().stream())
                .forEach(this::requireScratch);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the steps. */
    public List<Step> steps() {
        return steps;
    }

    /** Returns what is placed in the scratch directories first. */
    public List<Input> inputs() {
        return inputs;
    }

    /**
     * Returns the scratch files to bring back, each with the most bytes that it may have. A larger one exceeds {@link
     * Restriction#OUTPUT}; a link or special file is left out.
     */
    public Map<String, Long> outputs() {
        return outputs;
    }

    /** Returns the authority and the limits. By default there is no authority. */
    public Capabilities capabilities() {
        return capabilities;
    }

    /** Returns how long processes may outlive the last step before they are listed and killed. The default is 1 second. */
    public Duration grace() {
        return grace;
    }

    /** Returns where the trace goes; without it the run may be untraced. The backend does not close it. */
    public Optional<OutputStream> traceSink() {
        return Optional.ofNullable(traceSink);
    }

    /** Returns the handler of the allowed destinations; there is one exactly when some are granted. */
    public Optional<Gateway> gateway() {
        return Optional.ofNullable(gateway);
    }

    /** Returns the optional parts of the SPI that this request uses, and those that it demands by name. */
    public Set<Feature> features() {
        Set<Feature> features = capabilities.features();
        features.addAll(demanded);
        return Collections.unmodifiableSet(features);
    }

    /**
     * Refuses this request unless a backend offers all its {@linkplain #features() features}. A backend calls this
     * before anything else.
     *
     * @param backend the backend's id, for the message
     * @throws RequestRefusedException naming a feature that is not offered
     */
    public void requireOffered(String backend, Set<Feature> offered) {
        for (Feature feature : features()) {
            if (!offered.contains(feature)) {
                throw new RequestRefusedException("the " + backend + " backend does not offer '" + feature
                        + "'; leave that out of the request, or choose another backend");
            }
        }
    }

    private void requireScratch(String path) {
        SandboxPaths.check(path);
        if (capabilities.scratch().stream().noneMatch(directory -> SandboxPaths.isWithin(path, directory))) {
            throw new IllegalArgumentException(path + " is in no granted scratch directory");
        }
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .steps(steps)
                .inputs(inputs)
                .outputs(outputs)
                .capabilities(capabilities)
                .grace(grace)
                .traceSink(traceSink)
                .gateway(gateway)
                .demand(demanded);
    }

    /** Builds a {@link RunRequest}. */
    public static final class Builder {
        private List<Step> steps = List.of();
        private List<Input> inputs = List.of();
        private Map<String, Long> outputs = Map.of();
        private Capabilities capabilities = Capabilities.restricted().build();
        private Duration grace = Duration.ofSeconds(1);
        private @Nullable OutputStream traceSink;
        private @Nullable Gateway gateway;
        private Set<Feature> demanded = Set.of();

        private Builder() {}

        /** Sets {@link RunRequest#steps()}. At least one is required. */
        public Builder steps(List<Step> steps) {
            this.steps = steps;
            return this;
        }

        /** Sets {@link RunRequest#inputs()}. */
        public Builder inputs(List<Input> inputs) {
            this.inputs = inputs;
            return this;
        }

        /** Sets {@link RunRequest#outputs()}. */
        public Builder outputs(Map<String, Long> outputs) {
            this.outputs = outputs;
            return this;
        }

        /** Sets {@link RunRequest#capabilities()}. */
        public Builder capabilities(Capabilities capabilities) {
            this.capabilities = capabilities;
            return this;
        }

        /** Sets {@link RunRequest#grace()}. */
        public Builder grace(Duration grace) {
            this.grace = grace;
            return this;
        }

        /** Sets {@link RunRequest#traceSink()}. */
        public Builder traceSink(@Nullable OutputStream traceSink) {
            this.traceSink = traceSink;
            return this;
        }

        /** Sets {@link RunRequest#gateway()}. */
        public Builder gateway(@Nullable Gateway gateway) {
            this.gateway = gateway;
            return this;
        }

        /** Sets the features to demand beside those that the request uses, such as one of a particular backend's own. */
        public Builder demand(Set<Feature> features) {
            this.demanded = features;
            return this;
        }

        /** Returns the request, or throws {@link IllegalArgumentException} if it uses anything that was not granted. */
        public RunRequest build() {
            return new RunRequest(this);
        }
    }
}
