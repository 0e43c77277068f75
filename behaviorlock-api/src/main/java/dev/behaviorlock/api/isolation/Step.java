package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.value.Sorted;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.immutables.value.Value;

/**
 * One command of a run. A step starts when the one before has ended, whatever that one's exit code.
 *
 * @param command the program's absolute path in the sandbox, and its arguments. No shell reads them.
 * @param directory the working directory in the sandbox. The default is the root.
 * @param environment the step's whole environment. Each name must have been granted.
 */
@Value.Builder
public record Step(List<String> command, String directory, Map<String, String> environment) {

    public Step {
        command = List.copyOf(command);
        environment = Sorted.copyOf(environment);
        if (command.isEmpty()) {
            throw new IllegalArgumentException("a step needs a command");
        }
        SandboxPaths.check(command.get(0));
        SandboxPaths.check(directory);
        if (Stream.concat(command.stream(), environment.values().stream()).anyMatch(text -> text.indexOf(0) >= 0)) {
            throw new IllegalArgumentException("no argument or variable can hold a NUL character");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().directory("/");
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds a {@link Step}. */
    public static final class Builder extends StepBuilder {
        Builder() {}
    }
}
