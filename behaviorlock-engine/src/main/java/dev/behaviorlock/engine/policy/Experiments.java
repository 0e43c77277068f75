package dev.behaviorlock.engine.policy;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.Decoy;
import dev.behaviorlock.engine.Policy;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Identifies what a policy brings to a run, so that results with and without it are never mixed. */
public final class Experiments {
    /** Returns the {@linkplain dev.behaviorlock.api.profile.Capture#experiment() experiment} of a run in this phase. */
    public static Map<String, Digest> digests(Policy policy, Phase phase) {
        Map<String, Digest> digests = new TreeMap<>();
        if (!policy.decoys().isEmpty()) {
            Map<String, String> templates =
                    policy.decoys().stream().collect(Collectors.toMap(Decoy::name, Decoy::template));
            digests.put("decoys", Digest.of(Json.canonical(templates)));
        }
        if (phase.equals(PhaseDefinition.OWN_DRIVER.phase())) {
            policy.driver().ifPresent(driver -> digests.put(driver.fileName(), driver.digest()));
        }
        return digests;
    }

    /** Returns the words by which a batch or a lock records the same. Each follows a space, and usually there are none. */
    public static String words(Policy policy) {
        return digests(policy, PhaseDefinition.OWN_DRIVER.phase()).entrySet().stream()
                .map(part -> " " + part.getKey() + ":" + part.getValue().hex().substring(0, 16))
                .collect(Collectors.joining());
    }
}
