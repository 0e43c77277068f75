package dev.behaviorlock.engine.policy;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.engine.Driver;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.rules.Rule;
import dev.behaviorlock.rules.Rules;
import dev.behaviorlock.trace.TraceNormalizer;
import dev.behaviorlock.trace.decoy.DecoyMatcher;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares verified profiles under a policy's locations and waivers, and gives each finding its evidence line. */
public record ProfileComparer(Rules rules, ProfileComparer.Explainer explainer) {
    /** Adds to a comparison what only the runtime's own module can read in the evidence, such as a finding's source. */
    public interface Explainer {
        Comparison explain(Comparison comparison, @Nullable StoredProfile baseline, StoredProfile candidate);
    }

    /** Uses the standard rules, for evidence that holds no source. */
    public ProfileComparer(Policy policy) {
        this(policy, List.of(), (comparison, baseline, candidate) -> comparison);
    }

    /** Uses the standard rules and further ones. */
    public ProfileComparer(Policy policy, List<Rule> furtherRules, Explainer explainer) {
        this(PolicyRules.of(policy, furtherRules), explainer);
    }

    /**
     * Returns what the candidate began doing. Without a baseline, that is everything it did.
     *
     * @throws BehaviorLockException if the two were not observed alike; it names the difference
     */
    public Comparison compare(@Nullable StoredProfile baseline, StoredProfile candidate) {
        Comparison comparison = explainer.explain(
                compareProfiles(baseline == null ? null : baseline.profile(), candidate.profile()),
                baseline,
                candidate);
        List<EvidenceRef> shown = Stream.concat(comparison.added().stream(), comparison.unchanged().stream())
                .flatMap(finding -> firstLine(finding).stream())
                .toList();
        Map<EvidenceRef, String> lines =
                shown.isEmpty() ? Map.of() : new TraceNormalizer().excerpts(candidate.evidence(), shown);
        return comparison.toBuilder()
                .added(withLines(comparison.added(), lines))
                .unchanged(withLines(comparison.unchanged(), lines))
                .baselineResult(Optional.ofNullable(baseline).flatMap(ProfileComparer::result))
                .candidateResult(result(candidate))
                .baselineVerification(baseline == null ? null : baseline.verification())
                .candidateVerification(candidate.verification())
                .build();
    }

    /** Compares profiles that have no stored evidence, so its findings show no line. */
    public Comparison compareProfiles(@Nullable Profile baseline, Profile candidate) {
        return baseline == null ? rules.judge(candidate) : rules.compare(baseline, candidate);
    }

    /** Returns the value that a run returned, with the id of each decoy in place of its value. */
    private static Optional<String> result(StoredProfile stored) {
        return Optional.ofNullable(stored.evidence().artifacts().get(Evidence.RESULT))
                .map(artifact -> {
                    try (InputStream content = artifact.open()) {
                        String text = TextFiles.decode(content.readNBytes(Driver.MAX_RESULT_BYTES));
                        return new DecoyMatcher(stored.evidence().decoys()).redact(text, new HashSet<>());
                    } catch (IOException e) {
                        throw new BehaviorLockException(
                                FailureReason.BAD_EVIDENCE, "cannot read the result of " + stored, e);
                    }
                });
    }

    private static Optional<EvidenceRef> firstLine(Finding finding) {
        return finding.behavior().evidence().stream().findFirst();
    }

    private static List<Finding> withLines(List<Finding> findings, Map<EvidenceRef, String> lines) {
        return findings.stream()
                .map(finding -> finding.toBuilder()
                        .evidenceText(firstLine(finding).map(lines::get).orElse(null))
                        .build())
                .toList();
    }
}
