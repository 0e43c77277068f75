package dev.behaviorlock.rules;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.phase.Traces;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Signal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The acts of one profile, indexed for the questions that rules ask about the rest of the run. */
final class ObservedRun {
    private final Profile profile;
    private final @Nullable ObservedRun before;
    private final List<JudgedAct> acts = new ArrayList<>();
    private final Set<Digest> ids = new HashSet<>();
    private final ProgramRuns programs = new ProgramRuns();
    private final Set<List<String>> commandNames = new HashSet<>();
    private final Set<List<String>> actors = new HashSet<>();
    private final WrittenFiles writes = new WrittenFiles();
    private final List<Behavior> scripts = new ArrayList<>();
    private final @Nullable Occurrence launcher;
    private final boolean exercised;
    private final Map<Long, ExerciseStep> steps = new HashMap<>();
    private final LeakRoutes leakRoutes = new LeakRoutes();
    private final OwnSockets ownSockets = new OwnSockets();
    private final Set<String> addresses = new HashSet<>();

    ObservedRun(Profile profile, List<Behavior> behaviors, @Nullable ObservedRun before) {
        this.profile = profile;
        this.before = before;
        exercised = PhaseDefinition.exercisesCode(profile.capture().phase());
        if (exercised) {
            profile.processes().forEach(process -> steps.put(process.pid(), ExerciseStep.parse(process.script())));
        }
        behaviors.forEach(this::index);
        this.launcher = isSupplied() ? findLauncher() : null;
        for (JudgedAct act : acts) {
            if (act.is(BehaviorType.PROCESS_EXEC) && act.behavior().signal() != Signal.COOPERATIVE) {
                programs.add(act, isLauncher(act));
                commandNames.add(List.of(act.owner(), PathSpellings.name(act.target())));
            }
        }
        if (before != null) {
            programs.compareWith(before);
        }
    }

    private void index(Behavior behavior) {
        Behavior folded = VaryingParts.fold(behavior, this);
        ids.addAll(List.of(behavior.id(), folded.id()));
        List<Occurrence> occurrences = behavior.occurrences().isEmpty()
                ? List.of(Occurrence.builder().target(behavior.target()).build())
                : behavior.occurrences();
        for (Occurrence occurrence : occurrences) {
            JudgedAct act =
                    new JudgedAct(this, behavior, folded, occurrence, PathSpellings.of(occurrence.target(), capture()));
            acts.add(act);
            leakRoutes.add(act);
            ownSockets.add(act);
            if (NetworkQuestions.isAddressed(act)) {
                addresses.addAll(List.of(act.target(), NetworkQuestions.host(act.target())));
            }
            actors.add(List.of(act.owner(), occurrence.program()));
            if (act.is(BehaviorType.FILESYSTEM_WRITE) || act.is(BehaviorType.FILESYSTEM_DELETE)) {
                writes.add(act);
            }
        }
        if (behavior.type().equals(BehaviorType.PACKAGE_SCRIPT)) {
            scripts.add(behavior);
        }
    }

    /** A tracer that attached to a running process saw no launcher, so it must be the first thing in its file. */
    private @Nullable Occurrence findLauncher() {
        long root =
                profile.processes().isEmpty() ? 0 : profile.processes().get(0).pid();
        return acts.stream()
                .filter(act -> act.occurrence().evidence().isPresent()
                        && (root == 0 || act.occurrence().pid() == root))
                .min(Comparator.comparingLong(
                        act -> act.occurrence().evidence().orElseThrow().line()))
                .filter(first -> first.is(BehaviorType.PROCESS_EXEC))
                .map(JudgedAct::occurrence)
                .orElse(null);
    }

    Capture capture() {
        return profile.capture();
    }

    /** Returns whether another program made the trace, so that it has no steps and no package directories. */
    boolean isSupplied() {
        return capture().provenance() == Provenance.EXTERNAL_UNVERIFIED || Traces.isUndivided(profile);
    }

    /** Returns whether functions were called with our arguments. */
    boolean isExercised() {
        return exercised;
    }

    /** Returns the step in which a process ran. One that is not known gets the step that no correction applies to. */
    ExerciseStep stepOf(long pid) {
        return steps.getOrDefault(pid, ExerciseStep.PLAIN);
    }

    /** Returns whether a host, or a host with its port, was looked up or reached. */
    boolean addressed(String address) {
        return addresses.contains(address);
    }

    /** Returns the run of the old version; empty for that run itself, and for a new package. */
    Optional<ObservedRun> before() {
        return Optional.ofNullable(before);
    }

    List<JudgedAct> acts() {
        return acts;
    }

    boolean has(Digest id) {
        return ids.contains(id);
    }

    boolean isLauncher(JudgedAct act) {
        return act.occurrence().equals(launcher) && act.is(BehaviorType.PROCESS_EXEC);
    }

    ProgramRuns programs() {
        return programs;
    }

    LeakRoutes leakRoutes() {
        return leakRoutes;
    }

    OwnSockets ownSockets() {
        return ownSockets;
    }

    WrittenFiles writes() {
        return writes;
    }

    boolean started(String owner, String commandName) {
        return commandNames.contains(List.of(owner, commandName));
    }

    boolean acted(String owner, String program) {
        return actors.contains(List.of(owner, program));
    }

    Stream<Behavior> scripts(String owner) {
        return scripts.stream().filter(script -> script.owner().equals(owner));
    }
}
