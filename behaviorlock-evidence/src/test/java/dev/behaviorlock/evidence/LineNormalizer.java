package dev.behaviorlock.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.Normalizer;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An embedder's own normalizer, of any version: every line of every artifact is a read of that text. */
record LineNormalizer(int version) implements Normalizer {
    @Override
    public Profile normalize(Evidence evidence) {
        List<ArtifactInfo> artifacts = new ArrayList<>();
        List<Behavior> behaviors = new ArrayList<>();
        for (Map.Entry<String, Artifact> artifact : evidence.artifacts().entrySet()) {
            byte[] bytes = bytes(artifact.getValue());
            artifacts.add(new ArtifactInfo(artifact.getKey(), bytes.length, Digest.of(bytes)));
            long number = 0;
            for (String line : new String(bytes, ISO_8859_1).lines().toList()) {
                if (line.equals("not a trace")) {
                    throw new BehaviorLockException("this is no trace");
                }
                EvidenceRef ref = new EvidenceRef(
                        artifact.getKey(), Digest.of(bytes), ++number, Digest.of(line.getBytes(ISO_8859_1)));
                behaviors.add(Behavior.builder()
                        .owner(evidence.capture().subject().name())
                        .type(BehaviorType.FILESYSTEM_READ)
                        .operation("read-" + version)
                        .target(line)
                        .occurrences(List.of(
                                Occurrence.builder().target(line).evidence(ref).build()))
                        .build());
            }
        }
        return Profile.builder()
                .capture(evidence.capture())
                .normalizerVersion(version)
                .artifacts(artifacts)
                .behaviors(behaviors)
                .build();
    }

    static byte[] bytes(Artifact artifact) {
        try (InputStream in = artifact.open()) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new BehaviorLockException("cannot read an artifact", e);
        }
    }
}
