package dev.behaviorlock.rules;

import dev.behaviorlock.api.profile.BehaviorType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Knows which programs of a run sent, started or wrote anything, and so could have passed on what they read. */
final class LeakRoutes {
    /** A child can print a value for its parent to send, so the network counts for a whole owner, and the rest for one program. */
    private final Set<List<Object>> routes = new HashSet<>();

    void add(JudgedAct act) {
        boolean network = NetworkQuestions.isTraffic(act);
        boolean local = act.isAny(
                BehaviorType.PROCESS_EXEC,
                BehaviorType.PROCESS_MEMORY,
                BehaviorType.FILESYSTEM_WRITE,
                BehaviorType.FILESYSTEM_TRUNCATE,
                BehaviorType.OBSERVATION_ESCAPE);
        if ((network || local) && !(act.run().isExercised() && ArgumentTargets.isOurs(act))) {
            routes.add(network ? owner(act) : program(act));
        }
    }

    boolean existFor(JudgedAct act) {
        return includeNetwork(act) || routes.contains(program(act));
    }

    /** Returns whether the act's owner used the network in the same step. */
    boolean includeNetwork(JudgedAct act) {
        return routes.contains(owner(act));
    }

    private static List<Object> owner(JudgedAct act) {
        return List.of(act.owner(), act.step());
    }

    private static List<Object> program(JudgedAct act) {
        return List.of(owner(act), act.occurrence().program());
    }
}
