package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.trace.behavior.PendingBehavior.Seen;
import dev.behaviorlock.trace.fold.TargetFolding.Target;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.state.TracedProcess;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CallOutcome;
import dev.behaviorlock.trace.syntax.Citable;
import dev.behaviorlock.trace.syntax.Limit;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The distinct behaviors so far, by identity. */
final class BehaviorLedger {
    /** For each program. A further program is always kept, so that no flood can push one out. */
    private static final int MAX_TARGETS = 16;

    private final Map<Key, PendingBehavior> entries = new LinkedHashMap<>();
    private final boolean perStep;
    private long occurrences;
    private long text;
    private final OverflowReserve reserve = new OverflowReserve();
    private @Nullable Limit reached;

    /** @param perStep whether an act is kept once for each step, since the rules judge the steps differently */
    BehaviorLedger(boolean perStep) {
        this.perStep = perStep;
    }

    /** Records a call with its outcome, unless its step is not observed. */
    @Nullable
    PendingBehavior traced(TracedProcess process, ActKind act, Target target, Call call) {
        return process.step.observed() ? traced(process, act, target, List.of(), call) : null;
    }

    /** Records a call of an observed step with its outcome. */
    PendingBehavior traced(TracedProcess process, ActKind act, Target target, List<String> arguments, Call call) {
        return add(Actor.of(process), act, target, arguments, call).happened(call.outcome(), call.errno());
    }

    /** Records, as a success, what no call of its own shows. */
    PendingBehavior reported(
            Actor actor,
            ActKind act,
            Target target,
            List<String> arguments,
            @Nullable Citable sighting,
            Signal signal) {
        PendingBehavior entry = add(actor, act, target, arguments, sighting);
        entry.signal = signal;
        return entry.happened(CallOutcome.SUCCESS, null);
    }

    /** Finds or makes the behavior, and notes the occurrence. It stands once it has {@linkplain PendingBehavior#happened happened}. */
    PendingBehavior add(Actor actor, ActKind act, Target target, List<String> arguments, @Nullable Citable sighting) {
        ActingStep step = actor.step();
        Key key = new Key(step.owner(), act, target.folded(), arguments);
        PendingBehavior entry = entries.get(key);
        boolean first = entry == null;
        if (entry == null) {
            entry = new PendingBehavior(step.owner(), step.script(), act, target.folded(), arguments);
            if (!hasRoom(act, target, arguments, sighting)) {
                return entry;
            }
            entry.source = Sequences.isSource(act, target.unfolded());
            entry.trait(
                    "unresolved",
                    target.unfolded().startsWith(Paths.UNKNOWN)
                            && !act.type().id().startsWith("package."));
            entries.put(key, entry);
            arguments.forEach(this::count);
            count(target.folded());
        }
        int targets = 0;
        for (Seen seen : entry.occurrences) {
            if (seen.actor().program().equals(actor.program())
                    && (!perStep || seen.actor().step().script().equals(step.script()))) {
                if (seen.target().equals(target.unfolded())) {
                    return entry.carried(target.decoys());
                }
                targets++;
            }
        }
        if (targets < MAX_TARGETS && (first || hasRoom(act, target, List.of(), sighting))) {
            boolean folded = !target.unfolded().equals(entry.target);
            entry.occurrences.add(new Seen(
                    folded ? target.unfolded() : entry.target, actor, sighting == null ? null : sighting.site()));
            occurrences++;
            count(folded ? target.unfolded() : "");
        }
        return entry.trait("overflow", targets >= MAX_TARGETS).carried(target.decoys());
    }

    /** What manifests declare always has room: it is recorded last, and is bounded by the capture. */
    private boolean hasRoom(ActKind act, Target target, List<String> arguments, @Nullable Citable sighting) {
        if (act.type().id().startsWith("package.")
                || act.type().equals(CodeBehaviors.DORMANT)
                || act.type().equals(CodeBehaviors.OPAQUE)) {
            return true;
        }
        if (reached == null) {
            if (entries.size() >= Limit.BEHAVIORS.maximum()) {
                reached = Limit.BEHAVIORS;
            } else if (occurrences >= Limit.OCCURRENCES.maximum()) {
                reached = Limit.OCCURRENCES;
            } else if (text >= Limit.KEPT_TEXT.maximum()) {
                reached = Limit.KEPT_TEXT;
            }
        }
        boolean succeeded = sighting instanceof Call call && call.succeeded();
        return reached == null
                || (text < Limit.ALL_TEXT.maximum() && reserve.admits(act, target, arguments, succeeded));
    }

    /** Returns the limit past which behaviors may have been left out, if any. */
    @Nullable
    Limit reached() {
        return reached;
    }

    /** Counts text that is kept outside the entries, where nothing can be left out. */
    void keepText(String kept) {
        count(kept);
        Limit.ALL_TEXT.check(text);
    }

    private void count(String kept) {
        text += kept.length() + 16;
    }

    Collection<PendingBehavior> entries() {
        return entries.values();
    }

    /** Takes back what only led up to another behavior of the same owner. */
    void settle(Set<List<String>> startedNames) {
        Set<List<String>> started = new HashSet<>();
        Set<List<String>> usedDirectories = new HashSet<>();
        Set<String> resolving = new HashSet<>();
        boolean entered = entries.values().stream().anyMatch(entry -> entry.entered > 0);
        for (PendingBehavior entry : entries.values()) {
            if (entry.act.is(ActKind.EXEC)) {
                started.add(List.of(entry.owner, entry.target));
            } else if (entry.act.is(ActKind.QUERY)) {
                resolving.add(entry.owner);
            }
            String directory = entered && entry.count > 0 ? Paths.parent(entry.target) : "";
            while (!directory.isEmpty() && usedDirectories.add(List.of(entry.owner, directory))) {
                directory = Paths.parent(directory);
            }
        }
        for (PendingBehavior entry : entries.values()) {
            List<String> key = List.of(entry.owner, entry.target);
            boolean implied = (entry.act.is(ActKind.SEARCH) && startedNames.contains(key))
                    || (entry.act.is(ActKind.INSPECT) && started.contains(key) && !Paths.isHidden(entry.target))
                    || (entry.act.is(ActKind.INSPECT) && isAlsoRead(entry))
                    || (entry.act.looks() && resolving.contains(entry.owner) && NameLookups.isSetting(entry.target))
                    || (entry.entered == entry.count && usedDirectories.contains(key));
            entry.count = implied && !entry.carriesDecoy() ? 0 : entry.count;
        }
    }

    /** An inspection adds nothing to a read of the same file by the same program, and a racing thread may omit it. */
    private boolean isAlsoRead(PendingBehavior inspection) {
        PendingBehavior read =
                entries.get(new Key(inspection.owner, ActKind.READ, inspection.target, inspection.arguments));
        return read != null && programsAndTargets(read).containsAll(programsAndTargets(inspection));
    }

    private static Set<List<String>> programsAndTargets(PendingBehavior entry) {
        return entry.occurrences.stream()
                .map(seen -> List.of(seen.actor().program(), seen.target()))
                .collect(Collectors.toSet());
    }

    private record Key(String owner, ActKind act, String target, List<String> arguments) {}
}
