package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.text.Wildcards;
import dev.behaviorlock.engine.BlockedException;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.policy.ProfileComparer;
import org.jspecify.annotations.Nullable;

/** Decides from manifests alone whether a tree may run. */
record StaticGate(Policy policy) {

    /** Throws {@link BlockedException} unless the tree may run. Rules judge what is new since the baseline. */
    void check(Capture declared, @Nullable Capture baseline) {
        checkName(
                declared.subject(),
                declared.subject().name(),
                declared.subject().version());
        for (InstalledPackage installed : declared.packages()) {
            checkName(declared.subject(), installed.name(), installed.version());
        }
        if (!policy.blockedRules().isEmpty()) {
            checkRules(declared, baseline);
        }
    }

    private void checkName(Subject subject, String name, String version) {
        for (String pattern : policy.blockedPackages()) {
            if (Wildcards.matches(pattern, pattern.lastIndexOf('@') > 0 ? name + "@" + version : name, "")) {
                throw blocked(
                        subject, "it blocks the package '" + pattern + "', and the tree holds " + name + "@" + version);
            }
        }
    }

    private void checkRules(Capture declared, @Nullable Capture baseline) {
        Profile before = baseline == null ? null : Engine.inspect(baseline);
        Comparison comparison = new ProfileComparer(policy).compareProfiles(before, Engine.inspect(declared));
        for (Finding finding : comparison.added()) {
            if (finding.waiver().isEmpty() && policy.blockedRules().contains(finding.ruleId())) {
                throw blocked(
                        declared.subject(),
                        "it blocks %s (%s), which %s matches with '%s'"
                                .formatted(
                                        finding.ruleId(),
                                        finding.reason(),
                                        finding.behavior().owner(),
                                        finding.behavior().target()));
            }
        }
    }

    private static BlockedException blocked(Subject subject, String why) {
        return new BlockedException(
                subject + " was not run, because of the policy: " + why + ". Change the policy to run it.");
    }
}
