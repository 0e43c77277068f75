package dev.behaviorlock.engine.policy;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.engine.Policy;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** The phases and the network with which something was observed: a lock, a batch's output or a kept review. */
public record PhaseChoice(List<Phase> phases, boolean sinkhole) {
    public static PhaseChoice of(Policy policy) {
        return named(policy.phases().stream().map(Phase::id).toList(), policy.sinkhole());
    }

    /** Returns the choice of the phases whose ids are among these words, in the order in which they run. */
    public static PhaseChoice named(Collection<String> words, boolean sinkhole) {
        return new PhaseChoice(
                PhaseDefinition.ALL.stream()
                        .map(PhaseDefinition::phase)
                        .filter(phase -> words.contains(phase.id()))
                        .toList(),
                sinkhole);
    }

    /** Returns the policy with this choice in place of the defaults. What the policy itself names stays. */
    public Policy asDefaultOf(Policy policy) {
        if (policy.namesPhases() || phases.isEmpty()) {
            return policy;
        }
        Policy.Builder chosen = policy.toBuilder().phases(phases);
        return (sinkhole && policy.sinkhole() ? chosen.sinkhole(true) : chosen).build();
    }

    /** Returns the options of the command line that make this choice. */
    public String options() {
        if (sinkhole && phases.equals(PhaseDefinition.DEEP)) {
            return "--deep";
        }
        String names = phases.equals(PhaseDefinition.SCRIPTS_AND_IMPORT)
                ? "all"
                : phases.stream().map(Phase::id).collect(Collectors.joining(","));
        return "--phase " + names + (sinkhole ? " --sinkhole" : "");
    }
}
