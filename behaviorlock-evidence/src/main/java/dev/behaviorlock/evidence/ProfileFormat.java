package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.ObservedProcess;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.NoticeJson;
import dev.behaviorlock.evidence.codec.CaptureJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Format 1 of a profile. There is no reader of behaviors: they are always derived, and a file is compared with what
 * would be written for them. So every field is a function of the evidence, and none is a date or a tool's version.
 */
final class ProfileFormat {
    static final String KIND = "behaviorlock.profile";
    static final int VERSION = 1;
    static final long MAX_BYTES = 256L << 20;

    /** The first fields, which say how to verify the rest. */
    private record Header(String kind, int formatVersion, int normalizerVersion, Digest contextSha256) {}

    /** The fields after the header. */
    private record Body(
            Object subject,
            boolean complete,
            Digest stableDigest,
            Object capture,
            List<ArtifactInfo> artifacts,
            Object coverage,
            Iterable<StoredBehavior> behaviors,
            List<StoredSequence> sequences,
            List<ObservedProcess> processes) {}

    private record StoredBehavior(
            @JsonField(name = "package") String owner,
            String script,
            BehaviorType type,
            String operation,
            String target,
            List<String> arguments,
            String outcome,
            Optional<String> errno,
            long count,
            Signal signal,
            Set<String> traits,
            Set<String> decoys,
            Digest id,
            List<EvidenceRef> evidence,
            List<StoredOccurrence> occurrences) {}

    /** Several occurrences may share a line, so each gives its position in the behavior's evidence. */
    private record StoredOccurrence(String target, String program, long pid, Optional<Integer> evidenceIndex) {}

    private record StoredSequence(
            @JsonField(name = "package") String owner, Digest id, List<Digest> behaviorIds) {}

    static Map<String, Object> header(int normalizerVersion, Digest context) {
        return Json.members(new Header(KIND, VERSION, normalizerVersion, context));
    }

    static Map<String, Object> json(Profile profile, List<ArtifactInfo> artifacts, Digest context) {
        Map<String, Object> coverage = Json.members(profile.coverage());
        coverage.put("gaps", NoticeJson.gaps(profile.coverage().gaps()));
        List<StoredSequence> sequences = new ArrayList<>();
        for (Sequence sequence : profile.sequences()) {
            sequences.add(new StoredSequence(sequence.owner(), sequence.id(), sequence.behaviorIds()));
        }
        Map<String, Object> json = header(profile.normalizerVersion(), context);
        json.putAll(Json.members(new Body(
                CaptureJson.of(profile.subject()),
                profile.isComplete(),
                profile.stableDigest(),
                CaptureJson.of(profile.capture()),
                artifacts,
                coverage,
                // Only one behavior at a time is held in its stored form.
                () -> profile.behaviors().stream().map(ProfileFormat::stored).iterator(),
                sequences,
                profile.processes())));
        return json;
    }

    private static StoredBehavior stored(Behavior behavior) {
        List<EvidenceRef> lines = behavior.evidence();
        List<StoredOccurrence> occurrences = new ArrayList<>();
        for (Occurrence each : behavior.occurrences()) {
            occurrences.add(new StoredOccurrence(
                    each.target(), each.program(), each.pid(), each.evidence().map(lines::indexOf)));
        }
        return new StoredBehavior(
                behavior.owner(),
                behavior.script(),
                behavior.type(),
                behavior.operation(),
                behavior.target(),
                behavior.arguments(),
                behavior.outcome(),
                behavior.errno(),
                behavior.count(),
                behavior.signal(),
                behavior.traits(),
                behavior.decoys(),
                behavior.id(),
                lines,
                occurrences);
    }
}
