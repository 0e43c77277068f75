package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.engine.policy.PolicyRules;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.observe.Observation;
import dev.behaviorlock.npm.observe.Session;
import dev.behaviorlock.rules.Rules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The policy's gate and rules, for observations and for what is merely declared. */
final class Judge {
    private final Engine engine;
    private final Rules rules;
    private final ProfileComparer comparer;

    Judge(Session session) {
        this.engine = session.engine();
        this.rules =
                PolicyRules.of(session.settings().policy(), session.settings().rules());
        this.comparer = session.comparer();
    }

    void admit(@Nullable Capture baseline, Capture candidate) {
        engine.admit(candidate, baseline);
    }

    Comparison declared(@Nullable Capture baseline, Capture candidate) {
        Profile profile = Engine.inspect(candidate);
        return baseline == null ? rules.judge(profile) : rules.compare(Engine.inspect(baseline), profile);
    }

    Comparison observed(@Nullable Observation baseline, Observation candidate) {
        return comparer.compare(baseline == null ? null : baseline.stored(), candidate.stored());
    }

    List<Finding> added(Profile baseline, Profile candidate) {
        return rules.compare(baseline, candidate).added();
    }
}
