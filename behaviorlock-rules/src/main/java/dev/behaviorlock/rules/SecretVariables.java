package dev.behaviorlock.rules;

import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.text.Wildcards;
import java.util.List;
import java.util.Locale;

/** Tells a secret variable by its name, and says how much its reading matters. */
record SecretVariables(List<String> patterns) {
    boolean isRead(JudgedAct act) {
        return act.is(BehaviorType.ENVIRONMENT_READ) && Wildcards.matchesAny(patterns, name(act));
    }

    /**
     * Libraries tell CI systems apart by whether such a variable is set. So a name that only ends like a secret's is high
     * only where its value had a way out.
     */
    boolean isOnlyTested(JudgedAct act) {
        List<String> named = patterns.stream()
                .filter(pattern -> !StandardLists.SECRET_SUFFIXES.contains(pattern))
                .toList();
        return !Wildcards.matchesAny(named, name(act))
                && !act.run().leakRoutes().existFor(act);
    }

    private static String name(JudgedAct act) {
        return act.target().toUpperCase(Locale.ROOT);
    }
}
