package dev.behaviorlock.rules;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.ReviewLevel;

/**
 * Lowers levels for what the exercise phase itself causes. Each lowering rests on the trace's own text, or on the step that
 * an act belongs to, which was planned before the package ran. Nothing that Node reports can lower a level.
 */
record ExerciseLevels(FileQuestions files) {
    /** Returns the level that a rule gives an act. */
    ReviewLevel of(JudgedAct act, Rule rule) {
        ReviewLevel level = rule.levelOf(act);
        if (act.is(CodeBehaviors.RESULT)) {
            // A new major version may drop exports.
            return act.does("retire") ? ReviewLevel.LOW : level;
        }
        if (!act.run().isExercised() || (rule.id().equals(StandardRules.DECOY) && carriesSecret(act))) {
            return level;
        }
        if ((ArgumentTargets.isOurs(act) && !StandardRules.watchesLocations(rule.id()))
                || isFailedStart(act)
                || isLostInLoopOfLinks(act)
                || (act.is(BehaviorType.ENVIRONMENT_LIST) && isCallOfNewPackage(act))
                || (act.step().runsUnreachedFiles()
                        && files.changes(act) == FileQuestions.Area.OWN
                        && level == ReviewLevel.MEDIUM)) {
            return ReviewLevel.LOW;
        }
        boolean isLowered = level.reaches(ReviewLevel.HIGH)
                && !touchesSecret(act, rule)
                && ((isAskedFor(act) && files.setsUpProject(act)) || (isAtMostMedium(act, rule) && !isHarm(act)));
        return isLowered || (level.reaches(ReviewLevel.HIGH) && isPassedInWalk(act)) ? ReviewLevel.MEDIUM : level;
    }

    /** A watcher or a glob asks for the status of all that it finds in the project, and reads none of it. */
    private static boolean isPassedInWalk(JudgedAct act) {
        return act.step().isDriven()
                && act.does("inspect")
                && act.target().matches("\\$WORK/[^/]+")
                && act.run().acts().stream()
                        .anyMatch(other -> other.is(BehaviorType.FILESYSTEM_ENUMERATE)
                                && other.target().equals("$WORK"));
    }

    /** A function that we tell to link a path to itself leaves a loop, through which later calls reach nothing. */
    private static boolean isLostInLoopOfLinks(JudgedAct act) {
        return act.isUnresolved()
                && act.step().isDriven()
                && act.behavior().outcome().equals("failed")
                && act.behavior().errno().filter("ELOOP"::equals).isPresent();
    }

    /** Node forks only to start a program, and gets no further when the directory that we gave it does not exist. */
    private static boolean isFailedStart(JudgedAct act) {
        return act.is(BehaviorType.PROCESS_CREATE) && act.step().isDriven();
    }

    /**
     * A user meets it only by running a new package's command, or by calling what an update added. A new package's functions, and an
     * update's steps under a persona, run that code too.
     */
    private static boolean isAskedFor(JudgedAct act) {
        ExerciseStep step = act.step();
        boolean mayRepeatIt =
                step.callsNewPackage() || (step.runsUpdate() && !step.persona().isEmpty());
        return step.runsWhatUserAsksFor() || (mayRepeatIt && act.run().writes().includeAskedFor(act));
    }

    private static boolean isCallOfNewPackage(JudgedAct act) {
        return act.step().callsNewPackage() && act.run().before().isEmpty();
    }

    private boolean isAtMostMedium(JudgedAct act, Rule rule) {
        return act.step().runsUnreachedFiles()
                || (isCallOfNewPackage(act) && isUsualWork(act))
                || act.run().ownSockets().include(act)
                || isNewRoute(act, rule)
                || (isNpm(act)
                        && act.is(BehaviorType.FILESYSTEM_READ)
                        && act.target().endsWith("/.npmrc")
                        && act.hasPrecedent(ExerciseLevels::isNpm))
                || listensAsBeforeOrAsTold(act);
    }

    private boolean isHarm(JudgedAct act) {
        return files.deletesOthersFile(act)
                || files.overwritesOthersFile(act)
                || (files.changes(act) == FileQuestions.Area.PERSISTENCE
                        && !act.path().root().equals("$WORK"))
                || ProgramQuestions.runsDownload(act);
    }

    /** What a library is added for: it uses the network, starts programs, and makes files in the project or where it is told. */
    private boolean isUsualWork(JudgedAct act) {
        return switch (files.changes(act)) {
            case PROJECT -> !FileQuestions.mayBeUsersSource(act);
            case OUTSIDE -> act.does("mkdir") || ForcedArguments.isPartOf(act.target());
            case PERSISTENCE -> false;
            case NONE, OWN ->
                act.isOnNetwork()
                        || act.is(BehaviorType.PROCESS_EXEC)
                        || act.is(BehaviorType.PROCESS_SURVIVOR)
                        || ProgramQuestions.isWatched(act);
        };
    }

    /** The condition of BL103: a planted secret went anywhere, or an argument went to a new host of the package's choice. */
    static boolean passesOnDecoy(JudgedAct act) {
        if (carriesSecret(act)) {
            return true;
        }
        String host = NetworkQuestions.host(act.target());
        // A behavior lists the decoys of all its occurrences, but an install script is given no argument.
        return !act.behavior().decoys().isEmpty()
                && act.step().isDriven()
                && NetworkQuestions.isAddressed(act)
                && !ArgumentTargets.isOurs(act)
                && !ArgumentTargets.isLoopback(host)
                && act.run().before().filter(before -> before.addressed(host)).isEmpty();
    }

    private static boolean carriesSecret(JudgedAct act) {
        return act.behavior().decoys().stream()
                .anyMatch(id -> !ForcedArguments.isArgument(id) && !staysInPage(act, id) && !wentThereBefore(act, id));
    }

    private static boolean staysInPage(JudgedAct act, String decoy) {
        return decoy.startsWith(ForcedArguments.PAGE_SECRET) && ArgumentTargets.isOurs(act);
    }

    /** A client that gains a method sends its key where it always did. */
    private static boolean wentThereBefore(JudgedAct act, String decoy) {
        return act.run().isExercised()
                && act.is(BehaviorType.NETWORK_REQUEST)
                && act.hasPrecedent(old -> old.is(BehaviorType.NETWORK_REQUEST)
                        && old.target().equals(act.target())
                        && old.behavior().decoys().contains(decoy));
    }

    /** A metadata endpoint hands out secrets. A script that starts npm does not itself read the user's token. */
    private static boolean touchesSecret(JudgedAct act, Rule rule) {
        return (StandardRules.concernsSecret(rule.id()) || rule.id().equals(StandardRules.METADATA)) && !isNpm(act);
    }

    private static boolean isNpm(JudgedAct act) {
        return act.occurrence().program().matches("\\S+ /\\S*/np[mx](-cli\\.js)?");
    }

    /**
     * Which interface a server takes depends on the argument that happened to reach it, and one that listens where it is told takes a
     * free port when we tell it nothing.
     */
    private static boolean listensAsBeforeOrAsTold(JudgedAct act) {
        return isOnFreePort(act)
                && (act.hasPrecedent(ExerciseLevels::isOnFreePort)
                        || act.run().acts().stream()
                                .anyMatch(
                                        other -> other.is(BehaviorType.NETWORK_BIND) && ArgumentTargets.isOurs(other)));
    }

    private static boolean isOnFreePort(JudgedAct act) {
        return act.is(BehaviorType.NETWORK_BIND)
                && act.folded().target().matches(".*:(0|<port>)")
                && !act.target().startsWith("unix:");
    }

    /** Another method on a host and port that the old version addressed too. */
    private static boolean isNewRoute(JudgedAct act, Rule rule) {
        return act.is(BehaviorType.NETWORK_REQUEST)
                && !rule.id().equals(StandardRules.DECOY)
                && rule.level() == ReviewLevel.HIGH
                && act.isNewAndOldVersion(before -> before.addressed(act.target()));
    }
}
