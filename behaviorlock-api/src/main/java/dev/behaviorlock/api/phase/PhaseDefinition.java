package dev.behaviorlock.api.phase;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Phase;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is particular to one phase of a package. Other code asks this object and does not name a phase, so a
 * new phase is one more constant here and an entry in {@link #ALL}.
 *
 * @param version grows when a package could notice a change in this phase's steps or helpers
 * @param stages what is run, in order
 * @param scope what the phase leaves out
 * @param emptyRun what a report says of a run in which no step was observed
 * @param unsupported the headline when that is so and the phase was expected to run something; otherwise null
 */
public record PhaseDefinition(
        Phase phase,
        int version,
        List<Stage> stages,
        Notice scope,
        Notice emptyRun,
        @Nullable Notice unsupported) {
    /** The install scripts. It is also the phase of what manifests declare, since they declare install scripts. */
    public static final PhaseDefinition LIFECYCLE = new PhaseDefinition(
            Phase.LIFECYCLE,
            0,
            List.of(Stage.OBSERVED_SCRIPTS),
            NoticeKind.LIFECYCLE_SCOPE.of(),
            NoticeKind.NO_SCRIPT_RAN.of(),
            null);

    private static final PhaseDefinition IMPORT = new PhaseDefinition(
            Phase.IMPORT,
            1,
            List.of(Stage.PREPARING_SCRIPTS, Stage.MAIN_ENTRY_POINT),
            NoticeKind.IMPORT_SCOPE.of(),
            NoticeKind.NO_ENTRY_POINT_LOADED.of(),
            NoticeKind.NOTHING_IMPORTED.of());

    private static final PhaseDefinition EXERCISE = new PhaseDefinition(
            Phase.EXERCISE,
            0,
            List.of(Stage.PREPARING_SCRIPTS, Stage.CHANGED_CODE),
            NoticeKind.EXERCISE_SCOPE.of(),
            NoticeKind.NO_CODE_LOADED.of(),
            null);

    /** The phase that a caller's own script makes. It is chosen by giving the script, never by its name. */
    public static final PhaseDefinition OWN_DRIVER = new PhaseDefinition(
            Phase.DRIVER,
            1,
            List.of(Stage.PREPARING_SCRIPTS, Stage.OWN_SCRIPT),
            NoticeKind.DRIVER_SCOPE.of(),
            NoticeKind.DRIVER_NOT_RUN.of(),
            null);

    /** Every phase that users choose by name, in the order in which they are named to them. */
    public static final List<PhaseDefinition> ALL = List.of(LIFECYCLE, IMPORT, EXERCISE);

    /** The phases of {@code --deep}, and of a policy that names none. */
    public static final List<Phase> DEEP = List.of(Phase.LIFECYCLE, Phase.EXERCISE);

    /** What {@code --phase all} means. Stored locks, batches and reviews rely on it, so it never grows. */
    public static final List<Phase> SCRIPTS_AND_IMPORT = List.of(Phase.LIFECYCLE, Phase.IMPORT);

    /** A group of steps that a phase can be made of. */
    public enum Stage {
        /** The install scripts of the whole tree. */
        OBSERVED_SCRIPTS,
        /** The same scripts, only so that the tree is as an install leaves it. */
        PREPARING_SCRIPTS,
        /** Loading the subject by its name, with {@code require} and with {@code import}. */
        MAIN_ENTRY_POINT,
        /** Loading every entry point, starting every command and calling what a code diff names. */
        CHANGED_CODE,
        /** The script that the caller brought. */
        OWN_SCRIPT
    }

    /** Returns a package's phase. The phase of a supplied trace or of a quarantine operation has no definition. */
    public static Optional<PhaseDefinition> find(Phase phase) {
        return Stream.concat(ALL.stream(), Stream.of(OWN_DRIVER))
                .filter(known -> known.phase.equals(phase))
                .findFirst();
    }

    /** Returns a package's phase, or throws a {@link BehaviorLockException} that lists them. */
    public static PhaseDefinition of(Phase phase) {
        return find(phase)
                .orElseThrow(() -> new BehaviorLockException("a package has the phases " + names() + ", not " + phase));
    }

    /** Returns the ids of all phases as part of a sentence. */
    public static String names() {
        List<String> ids = ALL.stream().map(known -> known.phase.id()).toList();
        return String.join(", ", ids.subList(0, ids.size() - 1)) + " and " + ids.get(ids.size() - 1);
    }

    /** Returns whether a phase is known, and {@linkplain #comparesCode compares code}. */
    public static boolean exercisesCode(Phase phase) {
        return find(phase).filter(PhaseDefinition::comparesCode).isPresent();
    }

    /** Returns whether what install scripts do, and what manifests declare of them, belongs to a phase. */
    public static boolean observesScripts(Phase phase) {
        return find(phase)
                .filter(known -> known.stages.contains(Stage.OBSERVED_SCRIPTS))
                .isPresent();
    }

    /**
     * Returns whether the observation is incomplete once one of the sandbox's limits has refused this step something.
     * What the step would have done with a higher limit is then unknown, and the run has no other way to reach it.
     *
     * @param script the step's name, such as {@code postinstall}
     */
    public boolean isIncompleteAfterRefusal(String script) {
        // Under the driver it costs one call, and the others are still made.
        return !comparesCode() || !ExerciseStep.parse(script).isDriven();
    }

    /** Returns whether its steps follow from a code diff against another version, and call functions by force. */
    public boolean comparesCode() {
        return stages.contains(Stage.CHANGED_CODE);
    }

    /**
     * Returns whether a review observes a changed package in this phase.
     *
     * @param ownCodeChanged false when only its dependencies changed
     */
    public boolean appliesTo(boolean hasInstallScript, boolean ownCodeChanged) {
        return observesScripts(phase) ? hasInstallScript : ownCodeChanged;
    }
}
