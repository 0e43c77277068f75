package dev.behaviorlock.evidence.codec;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.common.json.NoticeJson;
import java.util.Map;
import java.util.Optional;

/**
 * The JSON form of a capture and of its subject, which documents hold side by side. The fields are the components of
 * {@link Capture} and of the records in it, so one that is added there must be left out while it is empty.
 */
public final class CaptureJson {
    private record StoredSubject(
            String ecosystem,
            String name,
            String version,
            String purl,
            Optional<String> integrity,
            Optional<Digest> lockSha256) {}

    public static Object of(Subject subject) {
        return new StoredSubject(
                subject.ecosystem(),
                subject.name(),
                subject.version(),
                subject.purl(),
                subject.integrity(),
                subject.lockDigest());
    }

    /** Returns all of a capture but its subject. */
    public static Object of(Capture capture) {
        Map<String, Object> json = Json.members(capture);
        json.remove("subject");
        json.put("gaps", NoticeJson.gaps(capture.gaps()));
        return json;
    }

    public static Capture read(JsonValue subjectJson, JsonValue captureJson) {
        StoredSubject stored = subjectJson.to(StoredSubject.class);
        Subject subject = new Subject(
                stored.ecosystem(), stored.name(), stored.version(), stored.integrity(), stored.lockSha256());
        if (!currentSpelling(stored.purl()).equals(subject.purl())) {
            throw subjectJson
                    .get("purl")
                    .error("does not agree with the name and version, which give " + subject.purl());
        }
        return captureJson.to(Capture.class, Map.of("subject", subject));
    }

    /** Returns a stored package URL as it is written today. Earlier releases kept Maven's colon between group and artifact. */
    public static String currentSpelling(String purl) {
        return purl.startsWith("pkg:maven/") ? purl.replaceAll("%3A(?=.*@)", "/") : purl;
    }
}
