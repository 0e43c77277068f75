package dev.behaviorlock.rules;

import dev.behaviorlock.api.profile.BehaviorType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Knows which programs of a run sent, started or wrote anything, and so could have passed on what they read. */
final class LeakRoutes {
    private final Set<List<Object>> programs = new HashSet<>();

    /** A child can print a value for its parent to send, so the network counts for every program of its owner. */
    private final Set<List<Object>> networked = new HashSet<>();

    void add(JudgedAct act) {
        boolean network = NetworkQuestions.isAddressed(act)
                || act.is(BehaviorType.NETWORK_BIND)
                || act.is(BehaviorType.NETWORK_ACCEPT);
        boolean local = act.is(BehaviorType.PROCESS_EXEC)
                || act.is(BehaviorType.PROCESS_MEMORY)
                || act.is(BehaviorType.FILESYSTEM_WRITE)
                || act.is(BehaviorType.FILESYSTEM_TRUNCATE)
                || act.is(BehaviorType.OBSERVATION_ESCAPE);
        if ((!network && !local) || (act.run().isExercised() && ArgumentTargets.isOurs(act))) {
            return;
        }
        if (network) {
            networked.add(owner(act));
        } else {
            programs.add(program(act));
        }
    }

    boolean existFor(JudgedAct act) {
        return includeNetwork(act) || programs.contains(program(act));
    }

    /** Returns whether the act's owner used the network in the same step. */
    boolean includeNetwork(JudgedAct act) {
        return networked.contains(owner(act));
    }

    private static List<Object> owner(JudgedAct act) {
        return List.of(act.owner(), act.step());
    }

    private static List<Object> program(JudgedAct act) {
        return List.of(owner(act), act.occurrence().program());
    }
}
