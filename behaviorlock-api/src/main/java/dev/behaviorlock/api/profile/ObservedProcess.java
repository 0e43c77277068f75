package dev.behaviorlock.api.profile;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One process in the tree of a step. Threads are not processes. */
public final class ObservedProcess {
    private final long pid;
    private final long parent;
    private final String owner;
    private final String script;
    private final List<String> command;
    private final @Nullable Integer exitCode;

    private ObservedProcess(Builder builder) {
        this.pid = builder.pid;
        this.parent = builder.parent;
        this.owner = Objects.requireNonNull(builder.owner, "owner");
        this.script = builder.script;
        this.command = List.copyOf(builder.command);
        this.exitCode = builder.exitCode;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns its id as the trace numbers it. */
    public long pid() {
        return pid;
    }

    /** Returns the id of the process that created it, or 0 for the root of a step. */
    public long parent() {
        return parent;
    }

    /** Returns the package whose step started it. */
    public String owner() {
        return owner;
    }

    /** Returns that step's name. */
    public String script() {
        return script;
    }

    /** Returns the last command line that it ran, bounded; empty when it started no program. */
    public List<String> command() {
        return command;
    }

    /** Returns its exit code, when the trace shows one. */
    public Optional<Integer> exitCode() {
        return Optional.ofNullable(exitCode);
    }

    private List<?> values() {
        return Arrays.<Object>asList(pid, parent, owner, script, command, exitCode);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ObservedProcess that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "ObservedProcess" + values();
    }

    /** Builds an {@link ObservedProcess}. */
    public static final class Builder {
        private long pid;
        private long parent;
        private @Nullable String owner;
        private String script = "";
        private List<String> command = List.of();
        private @Nullable Integer exitCode;

        private Builder() {}

        /** Sets {@link ObservedProcess#pid()}. */
        public Builder pid(long pid) {
            this.pid = pid;
            return this;
        }

        /** Sets {@link ObservedProcess#parent()}. */
        public Builder parent(long parent) {
            this.parent = parent;
            return this;
        }

        /** Sets {@link ObservedProcess#owner()}. Required. */
        public Builder owner(String owner) {
            this.owner = owner;
            return this;
        }

        /** Sets {@link ObservedProcess#script()}. */
        public Builder script(String script) {
            this.script = script;
            return this;
        }

        /** Sets {@link ObservedProcess#command()}. */
        public Builder command(List<String> command) {
            this.command = command;
            return this;
        }

        /** Sets {@link ObservedProcess#exitCode()}. */
        public Builder exitCode(@Nullable Integer exitCode) {
            this.exitCode = exitCode;
            return this;
        }

        /** Returns the immutable value. */
        public ObservedProcess build() {
            return new ObservedProcess(this);
        }
    }
}
