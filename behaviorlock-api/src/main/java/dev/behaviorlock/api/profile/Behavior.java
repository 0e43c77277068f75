package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.io.Sha256;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import org.immutables.value.Value;

/**
 * Something that a package did or tried. Its identity is its owner, type, operation, target and arguments; the
 * rest is context.
 *
 * <p>Every string in it may be chosen by the package.
 */
@Value.Immutable
public abstract class Behavior {
    Behavior() {}

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().script("").outcome("success").count(1).signal(Signal.TRACED);
    }

    /** Returns the resolved name of the package whose step started the process. */
    public abstract String owner();

    /** Returns the step in which it was first seen, such as {@code postinstall}. */
    public abstract String script();

    /** Returns its kind. */
    public abstract BehaviorType type();

    /** Returns the act within its kind, such as {@code read} or {@code inspect}. */
    public abstract String operation();

    /** Returns what was acted on, resolved and then folded. */
    public abstract String target();

    /** Returns the folded arguments: a program's, without its own name. */
    public abstract List<String> arguments();

    /**
     * Returns the furthest that any attempt got: {@code success}, {@code attempt}, {@code failed} or {@code unknown}.
     */
    public abstract String outcome();

    /** Returns the error of a behavior that failed. */
    public abstract Optional<String> errno();

    /** Returns how many calls were folded into it. */
    public abstract long count();

    /** Returns how it is known. */
    public abstract Signal signal();

    /** Returns further facts that rules use, as {@code docs/behaviors.md} lists them. */
    @Value.NaturalOrder
    public abstract SortedSet<String> traits();

    /** Returns the ids of the decoy values that it carried. */
    @Value.NaturalOrder
    public abstract SortedSet<String> decoys();

    /** Returns a bounded list of its distinct unfolded targets and programs, in first-seen order. */
    public abstract List<Occurrence> occurrences();

    /** Returns the digest of its identity. */
    @Value.Lazy
    public Digest id() {
        List<String> fields = new ArrayList<>(List.of(owner(), type().id(), operation(), target()));
        fields.addAll(arguments());
        return Sha256.ofFields(fields);
    }

    /** Returns the lines that show its occurrences. */
    public List<EvidenceRef> evidence() {
        // Writing a profile asks this of thousands of behaviors, where a stream is slow.
        Set<EvidenceRef> lines = new LinkedHashSet<>();
        for (Occurrence occurrence : occurrences()) {
            occurrence.evidence().ifPresent(lines::add);
        }
        return List.copyOf(lines);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds a {@link Behavior}. */
    public static final class Builder extends ImmutableBehavior.Builder {
        Builder() {}
    }
}
