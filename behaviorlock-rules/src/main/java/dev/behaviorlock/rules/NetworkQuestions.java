package dev.behaviorlock.rules;

import dev.behaviorlock.api.profile.BehaviorType;
import java.util.Locale;

/** What the rules ask about addresses and names. */
final class NetworkQuestions {
    private static final String MAPPED = "::ffff:";

    static boolean addressesMetadata(JudgedAct act) {
        return isAddressed(act) && StandardLists.METADATA_HOSTS.contains(host(act.target()));
    }

    /** Returns whether the target is a host that was looked up or reached. */
    static boolean isAddressed(JudgedAct act) {
        return act.isAny(
                BehaviorType.NETWORK_CONNECT,
                BehaviorType.NETWORK_SEND,
                BehaviorType.NETWORK_REQUEST,
                BehaviorType.NETWORK_DNS);
    }

    /** Returns whether it reaches out to an address, or can be reached at one. */
    static boolean isTraffic(JudgedAct act) {
        return isAddressed(act) || act.isAny(BehaviorType.NETWORK_BIND, BehaviorType.NETWORK_ACCEPT);
    }

    /** Returns the host without its port, brackets, zone, final dot or IPv6 wrapping. */
    static String host(String target) {
        String host = target.toLowerCase(Locale.ROOT);
        if (host.startsWith("[")) {
            host = host.substring(1).split("[\\]%]", 2)[0];
            return host.startsWith(MAPPED) ? host.substring(MAPPED.length()) : host;
        }
        host = host.split(":", 2)[0];
        return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    }
}
