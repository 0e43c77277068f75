package dev.behaviorlock.npm.approve;

import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.review.ScriptedPackage;
import dev.behaviorlock.npm.tree.Versions;
import java.util.List;
import java.util.Optional;

/**
 * What is known of one version's install scripts.
 *
 * @param approvedVersion the other version that it is compared with
 */
public record ScriptAccount(
        ScriptedPackage scripted, Decision decision, Optional<String> approvedVersion, ScriptTrial.Outcome trial) {
    /** Compares with the highest approved version below this one or, after a downgrade, the lowest above. */
    static ScriptAccount of(ScriptedPackage scripted, Decision decision, List<String> approved) {
        Optional<String> nearest = approved.stream()
                .filter(version -> Versions.compare(version, scripted.version()) < 0)
                .max(Versions::compare)
                .or(() -> approved.stream().min(Versions::compare))
                .filter(version -> !approved.contains(scripted.version()));
        return new ScriptAccount(scripted, decision, nearest, ScriptTrial.Outcome.NOT_RUN);
    }

    /** Returns it with what these approvals say of it. */
    ScriptAccount under(Approvals approvals) {
        Decision now = approvals.decision(scripted.name(), scripted.version());
        return new ScriptAccount(scripted, now, approvedVersion, trial);
    }

    /** Returns why the approval of the earlier version must not move to this one, if there is a reason. */
    Optional<String> obstacle() {
        if (scripted.scripts().isEmpty()) {
            return Optional.empty();
        }
        if (trial.sinceApproved().isEmpty()) {
            return Optional.of("it could not be compared with " + approvedVersion.orElseThrow());
        }
        List<String> rules = trial.sinceApproved().get().added().stream()
                .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.MEDIUM))
                .map(finding -> finding.ruleId().id())
                .distinct()
                .toList();
        if (!rules.isEmpty()) {
            return Optional.of(
                    "it does more than " + approvedVersion.orElseThrow() + " (" + String.join(", ", rules) + ")");
        }
        return scripted.otherPlatform().map(platform -> "it is for " + platform + ", and was observed only on Linux");
    }
}
