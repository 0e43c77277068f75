package dev.behaviorlock.quarantine.operation;

import dev.behaviorlock.api.value.Sorted;
import java.util.List;
import java.util.Map;
import org.immutables.value.Value;

/**
 * A run of the sandbox's Node, with the input in its working directory, {@code /work}.
 *
 * @param scripts the text of the operation's own files by name. They are placed in {@link #DIRECTORY}
 * @param arguments Node's arguments. No shell reads them
 * @param environment the variables to set. None of the host's are
 */
@Value.Builder
public record NodeProgram(Map<String, String> scripts, List<String> arguments, Map<String, String> environment) {
    /** Where the scripts lie in the sandbox. */
    public static final String DIRECTORY = "/.behaviorlock/operation";

    /** Copies the values, and checks the scripts' names. */
    public NodeProgram {
        scripts = Sorted.copyOf(scripts);
        arguments = List.copyOf(arguments);
        environment = Sorted.copyOf(environment);
        for (String name : scripts.keySet()) {
            if (!name.matches("\\w[\\w.-]*")) {
                throw new IllegalArgumentException("'" + name + "' is not a plain file name");
            }
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link NodeProgram}. */
    public static final class Builder extends NodeProgramBuilder {
        Builder() {}
    }
}
