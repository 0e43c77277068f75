package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.BundleContent;
import dev.behaviorlock.evidence.BundleRequirements;
import dev.behaviorlock.evidence.Bundles;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.npm.source.SourceEvidence;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

final class CompareVerb extends Verb {
    @Option(names = "--baseline", paramLabel = "FILE", required = true)
    Path baseline = Path.of("");

    @Option(names = "--candidate", paramLabel = "FILE", required = true)
    Path candidate = Path.of("");

    @Option(names = "--allow-external")
    boolean allowExternal;

    @Option(names = "--baseline-evidence", paramLabel = "FILE")
    @Nullable
    Path baselineTrace;

    @Option(names = "--candidate-evidence", paramLabel = "FILE")
    @Nullable
    Path candidateTrace;

    @Option(names = "--require-signed")
    boolean requireSigned;

    @Mixin
    TrustOptions trust = new TrustOptions();

    @Option(names = "--baseline-subject", paramLabel = "NAME@VERSION")
    @Nullable
    String baselineSubject;

    @Option(names = "--candidate-subject", paramLabel = "NAME@VERSION")
    @Nullable
    String candidateSubject;

    @Mixin
    ClaimOptions candidateClaims = new ClaimOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Mixin
    PolicyOption policyFile = new PolicyOption();

    @Override
    int run(Console console) {
        Policy policy = policyFile.read();
        checkOptions();
        List<StoredProfile> older;
        List<StoredProfile> newer;
        if (requireSigned) {
            older = signed(baseline, "--baseline-subject", baselineSubject, Map.of());
            newer = signed(candidate, "--candidate-subject", candidateSubject, candidateClaims.read());
        } else {
            older = List.of(Engine.store().read(baseline, baselineTrace));
            newer = List.of(Engine.store().read(candidate, candidateTrace));
        }
        refuseExternal(baseline, older);
        refuseExternal(candidate, newer);
        if (older.size() != newer.size()) {
            throw new BehaviorLockException("cannot compare the phases " + phases(older) + " of " + baseline + " with "
                    + phases(newer) + " of " + candidate + "; sign the same phases on both sides");
        }
        ProfileComparer comparer = new ProfileComparer(policy, List.of(), SourceEvidence::explain);
        List<Comparison> comparisons = new ArrayList<>();
        for (int i = 0; i < newer.size(); i++) {
            int same = phases(older).indexOf(phases(newer).get(i));
            // Without the same phase, the comparer refuses and names the difference.
            comparisons.add(comparer.compare(older.get(same < 0 ? i : same), newer.get(i)));
        }
        return report.deliver(console, Report.builder().comparisons(comparisons).build(), policy, ReportFormat.JSON);
    }

    /** An option that was ignored would let the caller believe in a check that did not happen. */
    private void checkOptions() {
        boolean ofBundles = !trust.keys.isEmpty()
                || baselineSubject != null
                || candidateSubject != null
                || !candidateClaims.read().isEmpty();
        if (ofBundles && !requireSigned) {
            throw new BehaviorLockException("keys, subjects and claims are checked on bundles; add --require-signed");
        }
        if (requireSigned && (baselineTrace != null || candidateTrace != null)) {
            throw new BehaviorLockException(
                    "a bundle holds its own evidence; leave out --baseline-evidence and --candidate-evidence");
        }
        List<@Nullable Path> inputs =
                new ArrayList<>(Arrays.asList(baseline, candidate, baselineTrace, candidateTrace, policyFile.file));
        inputs.addAll(trust.keys);
        report.check(inputs);
    }

    /** Returns a bundle's profiles of one package, one for each phase. */
    private List<StoredProfile> signed(
            Path bundle, String option, @Nullable String subject, Map<String, String> claims) {
        BundleRequirements.Builder requirements = trust.requirements().kind(BundleContent.PROFILES);
        claims.forEach(requirements::claim);
        if (subject != null) {
            requirements.subject(subject);
        }
        List<StoredProfile> profiles = new Bundles(Engine.store())
                .verify(bundle, requirements.build()).profiles().stream()
                        .filter(stored -> subject == null
                                || names(stored.profile().subject()).contains(subject))
                        .toList();
        Set<Subject> subjects =
                profiles.stream().map(stored -> stored.profile().subject()).collect(Collectors.toSet());
        if (subjects.size() != 1 || Set.copyOf(phases(profiles)).size() != profiles.size()) {
            throw new BehaviorLockException(bundle + " holds the profiles " + profiles
                    + ", but a side is one package with one profile for each phase; choose one with " + option);
        }
        return profiles;
    }

    private static List<String> names(Subject subject) {
        return List.of(subject.toString(), subject.purl());
    }

    private static List<Phase> phases(List<StoredProfile> profiles) {
        return profiles.stream()
                .map(stored -> stored.profile().capture().phase())
                .toList();
    }

    private void refuseExternal(Path file, List<StoredProfile> profiles) {
        for (StoredProfile stored : profiles) {
            if (!allowExternal && stored.profile().capture().provenance() == Provenance.EXTERNAL_UNVERIFIED) {
                throw new BehaviorLockException(
                        file + " is from a supplied trace (external-unverified), and nothing attests"
                                + " how that was made; add --allow-external to compare it anyway");
            }
        }
    }
}
