package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.value.Sorted;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * The identity of a backend and of what runs inside it. Two runs are comparable only when these are equal.
 *
 * @param backend the backend's {@linkplain IsolatedRunner#id() id}
 * @param image the content id of the image, for a backend that uses one
 * @param backendVersion the version of the program that isolates
 * @param architecture the processor as {@code uname -m} names it
 * @param libc the C library, which is "glibc" or "musl"
 * @param tracer the tracer's name and version
 * @param traceDialect the version of the trace's dialect, as {@link IsolatedRunner} defines it
 * @param searchPath the directories that a workload's {@code PATH} should end with
 * @param tools the known programs by name. BehaviorLock looks for {@code node}, {@code npm} and {@code sh}.
 */
@Value.Builder
public record Toolchain(
        String backend,
        Optional<String> image,
        String backendVersion,
        String architecture,
        String libc,
        String tracer,
        int traceDialect,
        List<String> searchPath,
        Map<String, Tool> tools) {

    public Toolchain {
        searchPath = List.copyOf(searchPath);
        tools = Sorted.copyOf(tools);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().backendVersion("").libc("glibc").tracer("").traceDialect(1);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds a {@link Toolchain}. */
    public static final class Builder extends ToolchainBuilder {
        Builder() {}
    }
}
