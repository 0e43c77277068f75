package dev.behaviorlock.npm.approve;

import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.review.ScriptedPackage;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known of one version's install scripts. It is filled in by one thread, and read afterwards. */
public final class ScriptAccount {
    private final ScriptedPackage scripted;
    private Decision decision;

    @Nullable
    String summary;

    @Nullable
    String approvedVersion;

    @Nullable
    Comparison sinceApproved;

    @Nullable
    Boolean loadsWithout;

    String loading = "";
    final List<String> problems = new ArrayList<>();

    ScriptAccount(ScriptedPackage scripted, Decision decision) {
        this.scripted = scripted;
        this.decision = decision;
    }

    /** Chooses the highest approved version below this one or, after a downgrade, the lowest above. */
    void compareWithOneOf(List<String> approved) {
        if (!approved.contains(scripted.version())) {
            approvedVersion = approved.stream()
                    .filter(version -> Versions.compare(version, scripted.version()) < 0)
                    .max(Versions::compare)
                    .or(() -> approved.stream().min(Versions::compare))
                    .orElse(null);
        }
    }

    /** Returns this account after the decision has changed. */
    ScriptAccount with(Decision now) {
        decision = now;
        return this;
    }

    public ScriptedPackage scripted() {
        return scripted;
    }

    public Decision decision() {
        return decision;
    }

    public Optional<String> summary() {
        return Optional.ofNullable(summary);
    }

    public Optional<String> approvedVersion() {
        return Optional.ofNullable(approvedVersion);
    }

    public Optional<Comparison> sinceApproved() {
        return Optional.ofNullable(sinceApproved);
    }

    public Optional<Boolean> loadsWithout() {
        return Optional.ofNullable(loadsWithout);
    }

    public String loading() {
        return loading;
    }

    public List<String> problems() {
        return List.copyOf(problems);
    }

    /** Returns why the approval of the earlier version must not move to this one, if there is a reason. */
    Optional<String> obstacle() {
        if (scripted.scripts().isEmpty()) {
            return Optional.empty();
        }
        if (sinceApproved == null) {
            return Optional.of("it could not be compared with " + approvedVersion);
        }
        List<String> rules = sinceApproved.added().stream()
                .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.MEDIUM))
                .map(finding -> finding.ruleId().id())
                .distinct()
                .toList();
        if (!rules.isEmpty()) {
            return Optional.of("it does more than " + approvedVersion + " (" + String.join(", ", rules) + ")");
        }
        return scripted.otherPlatform().map(platform -> "it is for " + platform + ", and was observed only on Linux");
    }
}
