package dev.behaviorlock.quarantine.operation;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A run of the sandbox's Node, with the input in its working directory, {@code /work}. */
public final class NodeProgram {
    /** Where the scripts lie in the sandbox. */
    public static final String DIRECTORY = "/.behaviorlock/operation";

    private final Map<String, String> scripts;
    private final List<String> arguments;
    private final Map<String, String> environment;

    private NodeProgram(Builder builder) {
        this.scripts = Collections.unmodifiableMap(new TreeMap<>(builder.scripts));
        this.arguments = List.copyOf(builder.arguments);
        this.environment = Collections.unmodifiableMap(new TreeMap<>(builder.environment));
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

    /** Returns the text of the operation's own files by name. They are placed in {@link #DIRECTORY}. */
    public Map<String, String> scripts() {
        return scripts;
    }

    /** Returns Node's arguments. No shell reads them. */
    public List<String> arguments() {
        return arguments;
    }

    /** Returns the variables to set. None of the host's are. */
    public Map<String, String> environment() {
        return environment;
    }

    private List<?> values() {
        return Arrays.<Object>asList(scripts, arguments, environment);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodeProgram that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "NodeProgram" + values();
    }

    /** Builds a {@link NodeProgram}. */
    public static final class Builder {
        private Map<String, String> scripts = Map.of();
        private List<String> arguments = List.of();
        private Map<String, String> environment = Map.of();

        private Builder() {}

        /** Sets {@link NodeProgram#scripts()}. */
        public Builder scripts(Map<String, String> scripts) {
            this.scripts = scripts;
            return this;
        }

        /** Sets {@link NodeProgram#arguments()}. */
        public Builder arguments(List<String> arguments) {
            this.arguments = arguments;
            return this;
        }

        /** Sets {@link NodeProgram#environment()}. */
        public Builder environment(Map<String, String> environment) {
            this.environment = environment;
            return this;
        }

        /** Returns the immutable value. */
        public NodeProgram build() {
            return new NodeProgram(this);
        }
    }
}
