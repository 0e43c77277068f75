package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.hash.Sha256;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Something that a package did or tried. Its identity is its owner, type, operation, target and arguments; the
 * rest is context.
 *
 * <p>Every string in it may be chosen by the package.
 */
public final class Behavior {
    private final String owner;
    private final String script;
    private final BehaviorType type;
    private final String operation;
    private final String target;
    private final List<String> arguments;
    private final String outcome;
    private final @Nullable String errno;
    private final long count;
    private final Signal signal;
    private final Set<String> traits;
    private final Set<String> decoys;
    private final List<Occurrence> occurrences;

    // Threads that race to fill this compute equal, immutable values.
    private @Nullable Digest id;

    private Behavior(Builder builder) {
        this.owner = Objects.requireNonNull(builder.owner, "owner");
        this.script = builder.script;
        this.type = Objects.requireNonNull(builder.type, "type");
        this.operation = Objects.requireNonNull(builder.operation, "operation");
        this.target = Objects.requireNonNull(builder.target, "target");
        this.arguments = List.copyOf(builder.arguments);
        this.outcome = builder.outcome;
        this.errno = builder.errno;
        this.count = builder.count;
        this.signal = builder.signal;
        this.traits = Collections.unmodifiableSet(new TreeSet<>(builder.traits));
        this.decoys = Collections.unmodifiableSet(new TreeSet<>(builder.decoys));
        this.occurrences = List.copyOf(builder.occurrences);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the resolved name of the package whose step started the process. */
    public String owner() {
        return owner;
    }

    /** Returns the step in which it was first seen, such as {@code postinstall}. */
    public String script() {
        return script;
    }

    /** Returns its kind. */
    public BehaviorType type() {
        return type;
    }

    /** Returns the act within its kind, such as {@code read} or {@code inspect}. */
    public String operation() {
        return operation;
    }

    /** Returns what was acted on, resolved and then folded. */
    public String target() {
        return target;
    }

    /** Returns the folded arguments: a program's, without its own name. */
    public List<String> arguments() {
        return arguments;
    }

    /**
     * Returns the furthest that any attempt got: {@code success}, {@code attempt}, {@code failed} or {@code unknown}.
     */
    public String outcome() {
        return outcome;
    }

    /** Returns the error of a behavior that failed. */
    public Optional<String> errno() {
        return Optional.ofNullable(errno);
    }

    /** Returns how many calls were folded into it. */
    public long count() {
        return count;
    }

    /** Returns how it is known. */
    public Signal signal() {
        return signal;
    }

    /** Returns further facts that rules use, as {@code docs/behaviors.md} lists them. */
    public Set<String> traits() {
        return traits;
    }

    /** Returns the ids of the decoy values that it carried. */
    public Set<String> decoys() {
        return decoys;
    }

    /** Returns a bounded list of its distinct unfolded targets and programs, in first-seen order. */
    public List<Occurrence> occurrences() {
        return occurrences;
    }

    /** Returns the digest of its identity. */
    public Digest id() {
        Digest known = id;
        if (known == null) {
            List<String> fields = new ArrayList<>(List.of(owner, type.id(), operation, target));
            fields.addAll(arguments);
            known = Sha256.ofFields(fields);
            id = known;
        }
        return known;
    }

    /** Returns the lines that show its occurrences. */
    public List<EvidenceRef> evidence() {
        return occurrences.stream()
                .flatMap(occurrence -> occurrence.evidence().stream())
                .distinct()
                .toList();
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .owner(owner)
                .script(script)
                .type(type)
                .operation(operation)
                .target(target)
                .arguments(arguments)
                .outcome(outcome)
                .errno(errno)
                .count(count)
                .signal(signal)
                .traits(traits)
                .decoys(decoys)
                .occurrences(occurrences);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                owner,
                script,
                type,
                operation,
                target,
                arguments,
                outcome,
                errno,
                count,
                signal,
                traits,
                decoys,
                occurrences);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Behavior that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Behavior" + values();
    }

    /** Builds a {@link Behavior}. */
    public static final class Builder {
        private @Nullable String owner;
        private String script = "";
        private @Nullable BehaviorType type;
        private @Nullable String operation;
        private @Nullable String target;
        private List<String> arguments = List.of();
        private String outcome = "success";
        private @Nullable String errno;
        private long count = 1;
        private Signal signal = Signal.TRACED;
        private Set<String> traits = Set.of();
        private Set<String> decoys = Set.of();
        private List<Occurrence> occurrences = List.of();

        private Builder() {}

        /** Sets {@link Behavior#owner()}. Required. */
        public Builder owner(String owner) {
            this.owner = owner;
            return this;
        }

        /** Sets {@link Behavior#script()}. */
        public Builder script(String script) {
            this.script = script;
            return this;
        }

        /** Sets {@link Behavior#type()}. Required. */
        public Builder type(BehaviorType type) {
            this.type = type;
            return this;
        }

        /** Sets {@link Behavior#operation()}. Required. */
        public Builder operation(String operation) {
            this.operation = operation;
            return this;
        }

        /** Sets {@link Behavior#target()}. Required. */
        public Builder target(String target) {
            this.target = target;
            return this;
        }

        /** Sets {@link Behavior#arguments()}. */
        public Builder arguments(List<String> arguments) {
            this.arguments = arguments;
            return this;
        }

        /** Sets {@link Behavior#outcome()}. */
        public Builder outcome(String outcome) {
            this.outcome = outcome;
            return this;
        }

        /** Sets {@link Behavior#errno()}. */
        public Builder errno(@Nullable String errno) {
            this.errno = errno;
            return this;
        }

        /** Sets {@link Behavior#count()}. */
        public Builder count(long count) {
            this.count = count;
            return this;
        }

        /** Sets {@link Behavior#signal()}. */
        public Builder signal(Signal signal) {
            this.signal = signal;
            return this;
        }

        /** Sets {@link Behavior#traits()}. */
        public Builder traits(Set<String> traits) {
            this.traits = traits;
            return this;
        }

        /** Sets {@link Behavior#decoys()}. */
        public Builder decoys(Set<String> decoys) {
            this.decoys = decoys;
            return this;
        }

        /** Sets {@link Behavior#occurrences()}. */
        public Builder occurrences(List<Occurrence> occurrences) {
            this.occurrences = occurrences;
            return this;
        }

        /** Returns the immutable value. */
        public Behavior build() {
            return new Behavior(this);
        }
    }
}
