package dev.behaviorlock.api.phase;

import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;

/** Questions about a profile's trace that several modules ask. */
public final class Traces {
    /** Returns whether there is a trace that no steps divide, because another program made it. */
    public static boolean isUndivided(Profile profile) {
        return profile.capture().steps().isEmpty()
                && profile.artifacts().stream()
                        .anyMatch(artifact -> artifact.name().startsWith(Evidence.TRACE));
    }

    /** Returns whether any code was observed. A trace that another program made always counts. */
    public static boolean ranSomething(Profile profile) {
        Capture capture = profile.capture();
        return capture.provenance() == Provenance.EXTERNAL_UNVERIFIED
                || isUndivided(profile)
                || (!capture.lacksEntryPoint()
                        && capture.steps().stream().anyMatch(step -> step.observed() && !step.idle()));
    }

    /** Returns whether a phase that is expected to run something ran nothing. */
    public static boolean foundNothingToLoad(Profile profile) {
        return !ranSomething(profile)
                && PhaseDefinition.find(profile.capture().phase())
                        .map(PhaseDefinition::unsupported)
                        .isPresent();
    }
}
