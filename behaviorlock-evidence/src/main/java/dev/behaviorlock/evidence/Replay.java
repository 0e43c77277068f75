package dev.behaviorlock.evidence;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Normalizer;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Verification;
import dev.behaviorlock.evidence.Companions.Part;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Derives a profile from stored evidence, checking the digests of the very bytes that were read. */
final class Replay {
    static StoredProfile of(
            Normalizer normalizer, EvidenceContext context, Companions files, Verification verification) {
        Evidence evidence = evidence(context, files);
        Profile profile;
        try {
            profile = normalizer.normalize(evidence);
        } catch (CancelledException e) {
            throw e;
        } catch (BehaviorLockException e) {
            // Damage explains the failure better than whatever the normalizer stumbled on.
            requireIntact(context, files, measure(evidence, List.of()));
            throw new VerificationException(
                    Reason.REPLAY_MISMATCH,
                    "no profile can be derived from the evidence of "
                            + files.profile().label() + ": " + e.getMessage(),
                    e);
        }
        requireIntact(context, files, measure(evidence, profile.artifacts()));
        return ImmutableStoredProfile.of(profile, evidence, verification, context);
    }

    static Evidence evidence(EvidenceContext context, Companions files) {
        Map<String, Artifact> artifacts = new TreeMap<>();
        for (ArtifactInfo recorded : context.artifacts()) {
            Part part = files.companion(Companions.suffix(recorded.name()), recorded.digest());
            ArtifactContents.requireSize(part.label(), recorded, part.size());
            artifacts.put(recorded.name(), part.content());
        }
        return new Evidence(context.capture(), context.decoys(), artifacts);
    }

    /** Returns the size and digest of every artifact, reading only those that are not known yet. */
    static List<ArtifactInfo> measure(Evidence evidence, List<ArtifactInfo> known) {
        Map<String, ArtifactInfo> byName = new HashMap<>();
        known.forEach(info -> byName.put(info.name(), info));
        List<ArtifactInfo> all = new ArrayList<>();
        for (Map.Entry<String, Artifact> artifact : evidence.artifacts().entrySet()) {
            ArtifactInfo info = byName.get(artifact.getKey());
            all.add(info != null ? info : ArtifactContents.measure(artifact.getKey(), artifact.getValue()));
        }
        return all;
    }

    private static void requireIntact(EvidenceContext context, Companions files, List<ArtifactInfo> actual) {
        for (int i = 0; i < actual.size(); i++) {
            ArtifactInfo recorded = context.artifacts().get(i);
            if (!recorded.equals(actual.get(i))) {
                String label = files.companion(Companions.suffix(recorded.name()), recorded.digest())
                        .label();
                ArtifactContents.requireEqual(label, recorded, actual.get(i));
            }
        }
    }
}
