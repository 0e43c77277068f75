package dev.behaviorlock.rules;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Signal;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the tools that two versions of an MCP server offer. */
final class McpToolChanges {
    private static final String WITHDRAW = "withdraw";

    static boolean isAdded(JudgedAct act) {
        return act.is(CodeBehaviors.TOOL) && !isRemoved(act) && !isRedefined(act);
    }

    static boolean isRedefined(JudgedAct act) {
        return act.is(CodeBehaviors.TOOL)
                && !isRemoved(act)
                && act.hasPrecedent(
                        old -> old.is(CodeBehaviors.TOOL) && old.target().equals(act.target()));
    }

    static boolean isRemoved(JudgedAct act) {
        return act.is(CodeBehaviors.TOOL) && act.does(WITHDRAW);
    }

    /** Returns a behavior for each tool that only the baseline offers. */
    static List<Behavior> removals(Profile baseline, Profile candidate) {
        Set<String> kept = names(candidate).collect(Collectors.toSet());
        return names(baseline)
                .filter(name -> !kept.contains(name))
                .map(name -> Behavior.builder()
                        .owner(candidate.subject().name())
                        .type(CodeBehaviors.TOOL)
                        .operation(WITHDRAW)
                        .target(name)
                        .signal(Signal.COOPERATIVE)
                        .build())
                .toList();
    }

    private static Stream<String> names(Profile profile) {
        return profile.behaviors().stream()
                .filter(behavior -> behavior.type().equals(CodeBehaviors.TOOL))
                .map(Behavior::target);
    }
}
