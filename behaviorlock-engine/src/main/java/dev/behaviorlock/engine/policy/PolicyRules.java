package dev.behaviorlock.engine.policy;

import dev.behaviorlock.engine.Decoy;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.rules.Rule;
import dev.behaviorlock.rules.Rules;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** The rules as a policy extends them. */
public final class PolicyRules {
    public static Rules of(Policy policy, List<Rule> further) {
        Rules.Builder rules = Rules.builder().waivers(policy.waivers()).today(LocalDate.now(ZoneOffset.UTC));
        further.forEach(rules::add);
        policy.credentialLocations().forEach(rules::credentialLocation);
        policy.persistenceLocations().forEach(rules::persistenceLocation);
        policy.secretVariables().forEach(rules::secretVariable);
        for (Decoy decoy : policy.decoys()) {
            if (decoy.isFile()) {
                rules.credentialLocation(decoy.name());
            } else {
                rules.secretVariable(decoy.name());
            }
        }
        return rules.build();
    }
}
