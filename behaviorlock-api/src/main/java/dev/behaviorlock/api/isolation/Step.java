package dev.behaviorlock.api.isolation;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One command of a run. A step starts when the one before has ended, whatever that one's exit code. */
public final class Step {
    private final List<String> command;
    private final String directory;
    private final Map<String, String> environment;

    private Step(Builder builder) {
        this.command = List.copyOf(builder.command);
        this.directory = builder.directory;
        this.environment = Collections.unmodifiableMap(new TreeMap<>(builder.environment));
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
        return new Builder();
    }

    /** Returns the program's absolute path in the sandbox, and its arguments. No shell reads them. */
    public List<String> command() {
        return command;
    }

    /** Returns the working directory in the sandbox. The default is the root. */
    public String directory() {
        return directory;
    }

    /** Returns the step's whole environment. Each name must have been granted. */
    public Map<String, String> environment() {
        return environment;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder().command(command).directory(directory).environment(environment);
    }

    private List<?> values() {
        return Arrays.<Object>asList(command, directory, environment);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Step that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Step" + values();
    }

    /** Builds a {@link Step}. */
    public static final class Builder {
        private List<String> command = List.of();
        private String directory = "/";
        private Map<String, String> environment = Map.of();

        private Builder() {}

        /** Sets {@link Step#command()}. Required. */
        public Builder command(List<String> command) {
            this.command = command;
            return this;
        }

        /** Sets {@link Step#directory()}. */
        public Builder directory(String directory) {
            this.directory = directory;
            return this;
        }

        /** Sets {@link Step#environment()}. */
        public Builder environment(Map<String, String> environment) {
            this.environment = environment;
            return this;
        }

        /** Returns the immutable value. */
        public Step build() {
            return new Step(this);
        }
    }
}
