package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.api.value.Sorted;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import org.immutables.value.Value;

/**
 * Ordered steps that share one file system, with all that they may use.
 *
 * @param steps the steps, of which there is at least one
 * @param inputs what is placed in the scratch directories first
 * @param outputs the scratch files to bring back, each with the most bytes that it may have. A larger one exceeds
 *     {@link Restriction#OUTPUT}; a link or special file is left out.
 * @param capabilities the authority and the limits. By default there is no authority.
 * @param grace how long processes may outlive the last step before they are listed and killed. The default is 1 second.
 * @param traceSink where the trace goes; without it the run may be untraced. The backend does not close it.
 * @param gateway the handler of the allowed destinations; there is one exactly when some are granted
 * @param stepListener what a backend may tell, after each step, how many have ended. It returns quickly and throws nothing.
 * @param demanded the features to demand beside those that the request uses, such as one of a backend's own
 */
@Value.Builder
public record RunRequest(
        List<Step> steps,
        List<Input> inputs,
        Map<String, Long> outputs,
        Capabilities capabilities,
        Duration grace,
        Optional<OutputStream> traceSink,
        Optional<Gateway> gateway,
        Optional<IntConsumer> stepListener,
        Set<Feature> demanded) {

    public RunRequest {
        steps = List.copyOf(steps);
        inputs = List.copyOf(inputs);
        outputs = Sorted.copyOf(outputs);
        demanded = Set.copyOf(demanded);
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
        if (gateway.isEmpty() != capabilities.destinations().isEmpty()) {
            throw new IllegalArgumentException("a gateway and its allowed destinations go together");
        }
        for (Step step : steps) {
            for (String name : step.environment().keySet()) {
                if (!capabilities.variables().contains(name)) {
                    throw new IllegalArgumentException("the variable " + name + " was not granted");
                }
            }
        }
        for (Input input : inputs) {
            requireScratch(input.path(), capabilities);
        }
        for (String path : outputs.keySet()) {
            requireScratch(path, capabilities);
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().capabilities(Capabilities.restricted().build()).grace(Duration.ofSeconds(1));
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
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

    private static void requireScratch(String path, Capabilities capabilities) {
        SandboxPaths.check(path);
        if (capabilities.scratch().stream().noneMatch(directory -> LinuxPaths.isWithin(path, directory))) {
            throw new IllegalArgumentException(path + " is in no granted scratch directory");
        }
    }

    /** Builds a {@link RunRequest}. */
    public static final class Builder extends RunRequestBuilder {
        Builder() {}
    }
}
