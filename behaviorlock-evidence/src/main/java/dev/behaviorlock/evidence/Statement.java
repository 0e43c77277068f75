package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.VerificationException.Reason;
import dev.behaviorlock.evidence.codec.CaptureJson;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The in-toto statement of a bundle.
 *
 * @param profiles the files that are profiles, in the signer's order
 * @param files every file of the bundle but the envelope, sorted by name
 */
record Statement(
        List<About> subjects,
        String kind,
        Map<String, String> claims,
        List<String> profiles,
        List<ArtifactInfo> files) {
    private static final String TYPE = "https://in-toto.io/Statement/v1";
    private static final String PREDICATE_TYPE = "urn:behaviorlock:bundle:v1";
    private static final Map<String, Integer> DIGEST_BYTES =
            Map.of("sha1", 20, "sha256", 32, "sha384", 48, "sha512", 64);

    private record Document(
            @JsonField(name = "_type") String type, List<About> subject, String predicateType, Predicate predicate) {}

    private record Predicate(
            String kind, Map<String, String> claims, List<String> profiles, List<ArtifactInfo> files, String signer) {}

    /** One subject, with its digests in hexadecimal by algorithm. */
    record About(String name, @JsonField(name = "digest") Map<String, String> digests) {
        About {
            name = CaptureJson.currentSpelling(name);
        }

        static About file(String name, Digest digest) {
            return new About(name, Map.of("sha256", digest.hex()));
        }

        /** Returns a profile's tarball; a supplied trace or a directory has none, so the profile's file stands in. */
        static About profile(Subject subject, ArtifactInfo file) {
            Map<String, String> digests = Statement.digests(subject.integrity().orElse(""));
            return digests.isEmpty() ? file(file.name(), file.digest()) : new About(subject.purl(), digests);
        }
    }

    /** Returns the digests in a subresource integrity. As in that standard, a part that is not understood is skipped. */
    static Map<String, String> digests(String integrity) {
        Map<String, String> digests = new TreeMap<>();
        for (String part : integrity.strip().split("\\s+", -1)) {
            int dash = part.indexOf('-');
            Integer length = dash < 0 ? null : DIGEST_BYTES.get(part.substring(0, dash));
            byte[] digest = length == null ? new byte[0] : decode(part.substring(dash + 1));
            if (length != null && digest.length == length) {
                digests.putIfAbsent(part.substring(0, dash), HexFormat.of().formatHex(digest));
            }
        }
        return digests;
    }

    private static byte[] decode(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            return new byte[0];
        }
    }

    byte[] bytes(TrustedKey signer) {
        return Json.canonical(new Document(
                TYPE, subjects, PREDICATE_TYPE, new Predicate(kind, claims, profiles, files, signer.id())));
    }

    static Statement parse(JsonValue json, String bundle) {
        if (!json.get("_type").asString().equals(TYPE)
                || !json.get("predicateType").asString().equals(PREDICATE_TYPE)) {
            throw new VerificationException(
                    Reason.UNSUPPORTED_VERSION,
                    bundle + " states " + json.get("predicateType") + " in " + json.get("_type")
                            + ", and this release knows " + PREDICATE_TYPE + " in " + TYPE
                            + "; upgrade BehaviorLock to read it");
        }
        Document document = json.to(Document.class);
        EvidenceContext.requireSortedByName(json.get("predicate").get("files"));
        Predicate predicate = document.predicate();
        return new Statement(
                document.subject(), predicate.kind(), predicate.claims(), predicate.profiles(), predicate.files());
    }
}
