package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.codec.CaptureJson;
import java.util.List;
import java.util.Map;

/**
 * The file beside a profile that holds what a trace cannot give: the capture and the decoys. It also lists the other
 * evidence files. Otherwise an edit of the profile alone could drop one of them together with its behaviors.
 */
record EvidenceContext(Capture capture, Map<String, String> decoys, List<ArtifactInfo> artifacts) {
    static final long MAX_BYTES = 64L << 20;
    private static final String KIND = "behaviorlock.context";

    /** The file. Its subject and capture are read together, by {@link CaptureJson}. */
    private record Stored(
            String kind,
            long formatVersion,
            Object subject,
            Object capture,
            Map<String, String> decoys,
            List<ArtifactInfo> artifacts) {}

    byte[] bytes() {
        return Json.canonical(new Stored(
                KIND,
                ProfileFormat.VERSION,
                CaptureJson.of(capture.subject()),
                CaptureJson.of(capture),
                decoys,
                artifacts));
    }

    Digest digest() {
        return Digest.of(bytes());
    }

    static EvidenceContext parse(JsonValue json) {
        Stored stored = json.to(Stored.class);
        if (!stored.kind().equals(KIND) || stored.formatVersion() != ProfileFormat.VERSION) {
            throw json.error("is not a " + KIND + " of format " + ProfileFormat.VERSION);
        }
        requireSortedByName(json.get("artifacts"));
        for (JsonValue artifact : json.get("artifacts").items()) {
            if (!Companions.isArtifactName(artifact.get("name").asString())) {
                throw artifact.get("name").error("is not the name of an artifact");
            }
        }
        return new EvidenceContext(
                CaptureJson.read(json.get("subject"), json.get("capture")), stored.decoys(), stored.artifacts());
    }

    static void requireSortedByName(JsonValue artifacts) {
        String before = "";
        for (JsonValue item : artifacts.items()) {
            String name = item.get("name").asString();
            if (name.compareTo(before) <= 0) {
                throw item.error("is out of order or repeats a name");
            }
            before = name;
        }
    }
}
