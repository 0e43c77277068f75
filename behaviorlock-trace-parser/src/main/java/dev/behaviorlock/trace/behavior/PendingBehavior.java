package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.trace.syntax.CallOutcome;
import dev.behaviorlock.trace.syntax.CitedLine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A behavior while the trace is still being read. */
final class PendingBehavior {
    static final Comparator<PendingBehavior> BY_IDENTITY = Comparator.comparing((PendingBehavior one) -> one.owner)
            .thenComparing(one -> one.act.type())
            .thenComparing(one -> one.target)
            .thenComparing(one -> one.act.operation())
            .thenComparing(one -> one.arguments.toArray(String[]::new), Arrays::compare);

    final String owner;
    final String script;
    final ActKind act;
    final String target;
    final List<String> arguments;
    final List<Seen> occurrences = new ArrayList<>(1);
    Signal signal = Signal.TRACED;

    /** The calls that stand. One that turns out to be part of a search or a look-up is taken back. */
    long count;

    /** How many of the calls only entered the directory. */
    long entered;

    /** Whether it can begin a sequence. */
    boolean source;

    private CallOutcome outcome = CallOutcome.UNKNOWN;
    private @Nullable String errno;
    private Set<String> traits = Set.of();
    private Set<String> decoys = Set.of();

    PendingBehavior(String owner, String script, ActKind act, String target, List<String> arguments) {
        this.owner = owner;
        this.script = script;
        this.act = act;
        this.target = target;
        this.arguments = arguments;
    }

    record Seen(String target, Actor actor, @Nullable CitedLine site) {}

    PendingBehavior happened(CallOutcome reached, @Nullable String error) {
        count++;
        outcome = reached.compareTo(outcome) > 0 ? reached : outcome;
        // The least name, not the first, so that the order of racing threads does not show.
        if (error != null && reached == CallOutcome.FAILED && (errno == null || error.compareTo(errno) < 0)) {
            errno = error;
        }
        return this;
    }

    PendingBehavior trait(String trait, boolean applies) {
        traits = applies && !traits.contains(trait) ? union(traits, Set.of(trait)) : traits;
        return this;
    }

    PendingBehavior carried(Collection<String> ids) {
        decoys = ids.isEmpty() ? decoys : union(decoys, ids);
        return this;
    }

    boolean carriesDecoy() {
        return !decoys.isEmpty();
    }

    private static Set<String> union(Set<String> set, Collection<String> more) {
        Set<String> union = new TreeSet<>(set);
        union.addAll(more);
        return union;
    }

    Behavior toBehavior(Map<String, Digest> artifacts) {
        List<Occurrence> kept = new ArrayList<>(occurrences.size());
        for (Seen seen : occurrences) {
            CitedLine site = seen.site();
            Digest artifact = site == null ? null : artifacts.get(site.artifact());
            Optional<EvidenceRef> evidence = site == null || artifact == null
                    ? Optional.empty()
                    : Optional.of(new EvidenceRef(site.artifact(), artifact, site.line(), site.digest()));
            kept.add(new Occurrence(
                    seen.target(), seen.actor().program(), seen.actor().pid(), evidence));
        }
        return Behavior.builder()
                .owner(owner)
                .script(script)
                .type(act.type())
                .operation(act.operation())
                .target(target)
                .arguments(arguments)
                .outcome(outcome.name().toLowerCase(Locale.ROOT))
                .errno(outcome == CallOutcome.FAILED ? errno : null)
                .count(Math.max(1, count))
                .signal(signal)
                .traits(traits)
                .decoys(decoys)
                .occurrences(kept)
                .build();
    }
}
