package dev.behaviorlock.rules;

import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.ReviewLevel;

/**
 * Corrects levels for what the exercise phase itself causes. Each correction rests on the trace's own text, or on the step
 * that an act belongs to, which was planned before the package ran. Nothing that Node reports can lower a level.
 */
final class ExerciseLevels {
    private ExerciseLevels() {}

    static ReviewLevel of(JudgedAct act, Rule rule) {
        ReviewLevel level = rule.levelOf(act);
        if (!act.run().isExercised() || passesOnSecret(act, rule)) {
            return level;
        }
        if (ArgumentTargets.isOurs(act)) {
            return ReviewLevel.LOW;
        }
        boolean capped = switch (act.step().task()) {
            case ExerciseStep.UNREACHED -> !touchesSecret(act, rule);
            case ExerciseStep.CALL -> act.run().before().isEmpty();
            default -> false;
        };
        return (capped || isNewRoute(act, rule) || listensAsBefore(act)) && level.reaches(ReviewLevel.HIGH)
                ? ReviewLevel.MEDIUM
                : level;
    }

    /** The condition of BL103: a planted secret went anywhere, or an argument went to a new host of the package's choice. */
    static boolean passesOnDecoy(JudgedAct act) {
        if (carriesSecret(act)) {
            return true;
        }
        String host = NetworkQuestions.host(act.target());
        return !act.behavior().decoys().isEmpty()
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
                && act.run().before().filter(before -> !before.has(act.id())).stream()
                        .flatMap(before -> before.acts().stream())
                        .anyMatch(old -> old.is(BehaviorType.NETWORK_REQUEST)
                                && old.target().equals(act.target())
                                && old.behavior().decoys().contains(decoy));
    }

    private static boolean passesOnSecret(JudgedAct act, Rule rule) {
        return rule.id().equals(StandardRules.DECOY) && carriesSecret(act);
    }

    /** A release script that starts npm does not itself read the user's token. */
    private static boolean touchesSecret(JudgedAct act, Rule rule) {
        return StandardRules.concernsSecret(rule.id())
                && !act.occurrence().program().matches("\\S+ /\\S*/np[mx](-cli\\.js)?");
    }

    /** Which interface a server takes depends on the argument that happened to reach it. */
    private static boolean listensAsBefore(JudgedAct act) {
        return isOnFreePort(act)
                && act.run()
                        .before()
                        .filter(before ->
                                !before.has(act.id()) && before.acts().stream().anyMatch(ExerciseLevels::isOnFreePort))
                        .isPresent();
    }

    private static boolean isOnFreePort(JudgedAct act) {
        return act.is(BehaviorType.NETWORK_BIND)
                && act.target().endsWith(":0")
                && !act.target().startsWith("unix:");
    }

    /** Another method on a host and port that the old version addressed too. */
    private static boolean isNewRoute(JudgedAct act, Rule rule) {
        return act.is(BehaviorType.NETWORK_REQUEST)
                && !rule.id().equals(StandardRules.DECOY)
                && rule.level() == ReviewLevel.HIGH
                && act.run()
                        .before()
                        .filter(before -> before.addressed(act.target()) && !before.has(act.id()))
                        .isPresent();
    }
}
