package dev.behaviorlock.rules;

import dev.behaviorlock.api.profile.BehaviorType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Knows the temporary sockets and loopback ports over which a package talks to its own processes. */
final class OwnSockets {
    private final Set<List<String>> bound = new HashSet<>();
    private final Set<List<String>> reached = new HashSet<>();

    void add(JudgedAct act) {
        if (act.is(BehaviorType.NETWORK_BIND) && act.behavior().outcome().equals("success")) {
            bound.add(endpoint(act));
        } else if (NetworkQuestions.isAddressed(act)) {
            reached.add(endpoint(act));
        }
    }

    /** A port that the package never calls is there for others, and so is one on every interface. */
    boolean include(JudgedAct act) {
        if (!act.isOnNetwork() || endpoint(act).isEmpty() || !bound.contains(endpoint(act))) {
            return false;
        }
        return NetworkQuestions.isAddressed(act)
                || act.target().startsWith("unix:")
                || (reached.contains(endpoint(act)) && !act.target().matches("(0\\.0\\.0\\.0|\\[::]):.*"));
    }

    /** Returns the owner with the socket or port, or nothing for any other address. A free port is bound as 0. */
    private static List<String> endpoint(JudgedAct act) {
        String target = act.folded().target();
        if (target.startsWith("unix:$TMP/")) {
            return List.of(act.owner(), target);
        }
        String port = target.substring(target.lastIndexOf(':') + 1).replace("<port>", "0");
        return ArgumentTargets.isLoopback(NetworkQuestions.host(target)) ? List.of(act.owner(), port) : List.of();
    }
}
