package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.codec.CaptureJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The companion that holds what a trace cannot give. It lists the other artifacts itself, or an edit of the profile
 * alone could drop one together with its behaviors.
 */
record Context(Capture capture, Map<String, String> decoys, List<ArtifactInfo> artifacts) {
    static final long MAX_BYTES = 64L << 20;
    private static final String KIND = "behaviorlock.context";

    byte[] bytes() {
        Map<String, Object> json = Json.object("kind", KIND, "formatVersion", ProfileFormat.VERSION);
        json.put("subject", CaptureJson.of(capture.subject()));
        json.put("capture", CaptureJson.of(capture));
        json.put("decoys", decoys);
        json.put("artifacts", json(artifacts));
        return Json.canonical(json);
    }

    Digest digest() {
        return Digest.of(bytes());
    }

    static Context parse(JsonValue json) {
        json.only("kind", "formatVersion", "subject", "capture", "decoys", "artifacts");
        if (!json.get("kind").asString().equals(KIND)
                || json.get("formatVersion").asLong() != ProfileFormat.VERSION) {
            throw json.error("is not a " + KIND + " of format " + ProfileFormat.VERSION);
        }
        List<ArtifactInfo> artifacts = artifacts(json.get("artifacts"));
        for (int i = 0; i < artifacts.size(); i++) {
            if (!Companions.isArtifactName(artifacts.get(i).name())) {
                throw json.get("artifacts").items().get(i).get("name").error("is not the name of an artifact");
            }
        }
        return new Context(
                CaptureJson.capture(CaptureJson.subject(json.get("subject")), json.get("capture")),
                json.get("decoys").asStringMap(),
                artifacts);
    }

    static List<Object> json(List<ArtifactInfo> artifacts) {
        List<Object> json = new ArrayList<>();
        for (ArtifactInfo artifact : artifacts) {
            json.add(Json.object(
                    "name",
                    artifact.name(),
                    "byteSize",
                    artifact.size(),
                    "sha256",
                    artifact.digest().toString()));
        }
        return json;
    }

    static List<ArtifactInfo> artifacts(JsonValue json) {
        List<ArtifactInfo> artifacts = new ArrayList<>();
        String before = "";
        for (JsonValue item : json.items()) {
            String name = item.only("name", "byteSize", "sha256").get("name").asString();
            if (name.compareTo(before) <= 0) {
                throw item.error("is out of order or repeats a name");
            }
            before = name;
            artifacts.add(
                    ArtifactContents.info(name, item.get("byteSize").asLong(), CaptureJson.digest(item.get("sha256"))));
        }
        return artifacts;
    }
}
