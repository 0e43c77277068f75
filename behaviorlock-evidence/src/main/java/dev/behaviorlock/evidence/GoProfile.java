package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Normalizer;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.profile.Verification;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.Companions.Part;
import dev.behaviorlock.evidence.VerificationException.Reason;
import dev.behaviorlock.evidence.codec.CaptureJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads schema 3 of the earlier Go program. Its digests are checked as that program checks them; its behaviors are
 * then set aside and derived again from the trace.
 */
final class GoProfile {
    private static final String KIND = "npm.observation.profile";
    private static final String SCHEMA = "3.0.0";

    private GoProfile() {}

    static boolean is(JsonValue document) {
        JsonValue kind = document.members().get("kind");
        return kind != null && kind.isString() && kind.asString().equals(KIND);
    }

    static StoredProfile read(Normalizer normalizer, JsonValue document, Companions files) throws IOException {
        String label = files.profile().label();
        JsonValue schema = document.get("schemaVersion");
        if (!schema.asString().equals(SCHEMA)) {
            throw new VerificationException(
                    Reason.UNSUPPORTED_VERSION,
                    label + " has schema " + schema + " of the earlier Go program, and only " + SCHEMA
                            + " can be read; capture the package again");
        }
        document.only("schemaVersion", "kind", "tool", "subject", "capture", "result", "behaviors", "sequences");
        JsonValue artifact = document.get("capture").get("evidenceArtifact");
        ArtifactInfo trace = ArtifactContents.info(
                Evidence.TRACE, artifact.get("byteSize").asLong(), CaptureJson.digest(artifact.get("sha256")));
        Context context = new Context(capture(document), Map.of(), List.of(trace));
        StoredProfile stored = Replay.of(
                normalizer,
                context,
                files,
                Verification.builder().intact(true).rederived(true).build());
        checkReferences(label, document, trace.digest(), files.companion(Companions.TRACE, trace.digest()));
        return stored;
    }

    private static Capture capture(JsonValue document) {
        JsonValue json = document.get("capture");
        JsonValue result = document.get("result");
        Capture.Builder capture = Capture.builder()
                .subject(subject(document.get("subject")))
                .outcome(outcome(result))
                .outcomeDetail(result.find("message").map(JsonValue::asString).orElse(""));
        String integrity = json.get("traceIntegrity").asString();
        if (integrity.equals("external-unverified")) {
            return capture.provenance(Provenance.EXTERNAL_UNVERIFIED)
                    .phase(Phase.EXTERNAL)
                    .network("unknown")
                    .build();
        }
        if (!integrity.equals("isolated-root-tracer")
                || !json.get("evidenceArtifact").get("retention").asString().equals("retained")) {
            throw json.get("traceIntegrity").error("is not how the Go program marks its own or a supplied trace");
        }
        String network = json.get("networkMode").asString();
        List<Notice> gaps = new ArrayList<>(List.of(NoticeKind.GO_CAPTURE.of()));
        if (result.get("exitCode").asInt() != 0) {
            gaps.add(NoticeKind.GO_COMMAND_FAILED.of(result.get("exitCode").asInt()));
        }
        return capture.provenance(Provenance.ISOLATED)
                .phase(json.get("phase").as(Phase::of))
                .network(network.startsWith("sinkhole") ? "sinkhole" : network)
                .toolchain(toolchain(json))
                .home("/home/scanner")
                .work("/work")
                .gaps(gaps)
                .build();
    }

    private static Subject subject(JsonValue json) {
        Subject subject = Subject.builder()
                .ecosystem(json.get("ecosystem").asString())
                .name(json.get("name").asString())
                .version(json.get("version").asString())
                .integrity(
                        json.find("registryIntegrity").map(JsonValue::asString).orElse(null))
                .lockDigest(json.find("dependencyLockSha256")
                        .map(CaptureJson::digest)
                        .orElse(null))
                .build();
        if (!unescaped(json.get("purl").asString()).equals(unescaped(subject.purl()))) {
            throw json.get("purl").error("does not agree with the name and version, which give " + subject.purl());
        }
        return subject;
    }

    private static String unescaped(String purl) {
        return purl.replace("%40", "@").replace("%2B", "+").replace("%2F", "/");
    }

    private static Toolchain toolchain(JsonValue capture) {
        return Toolchain.builder()
                .backend("behaviorlock-go")
                .backendVersion(capture.get("sandboxProfile").asString())
                .image(capture.get("runnerImageId").asString())
                .architecture(capture.get("architecture").asString())
                .libc("unknown")
                .tracer(capture.get("straceVersion").asString())
                .traceDialect(0)
                .tools(Map.of("node", tool(capture.get("nodeVersion")), "npm", tool(capture.get("npmVersion"))))
                .build();
    }

    private static Tool tool(JsonValue version) {
        return Tool.builder()
                .path("")
                .version(version.asString().replaceFirst("^v", ""))
                .build();
    }

    private static RunOutcome outcome(JsonValue result) {
        JsonValue status = result.get("status");
        RunOutcome stated = switch (status.asString()) {
            case "complete", "command_failed" -> RunOutcome.COMPLETED;
            case "timed_out" -> RunOutcome.TIMED_OUT;
            case "resource_exhausted" -> RunOutcome.LIMIT_EXCEEDED;
            case "trace_incomplete", "unsupported" -> RunOutcome.TRACE_INCOMPLETE;
            default -> throw status.error("is not a status of schema 3: " + status);
        };
        if (result.get("timedOut").asBoolean()) {
            return RunOutcome.TIMED_OUT;
        }
        return result.get("truncated").asBoolean() && stated == RunOutcome.COMPLETED
                ? RunOutcome.TRACE_INCOMPLETE
                : stated;
    }

    private static void checkReferences(String label, JsonValue document, Digest artifact, Part trace)
            throws IOException {
        Map<Long, Optional<Digest>> lines = new HashMap<>();
        List<JsonValue> references = new ArrayList<>();
        for (JsonValue behavior : document.get("behaviors").items()) {
            if (!behavior.get("id").asString().equals("event:" + id(behavior))) {
                throw altered(label, behavior, "does not have the id that its fields give");
            }
            for (JsonValue reference : behavior.get("evidence").items()) {
                references.add(reference);
                lines.put(reference.get("line").asLong(), Optional.empty());
            }
        }
        digestLines(trace, lines);
        for (JsonValue reference : references) {
            long line = reference.get("line").asLong();
            if (!CaptureJson.digest(reference.get("artifactSha256")).equals(artifact)
                    || !Optional.of(CaptureJson.digest(reference.get("lineSha256")))
                            .equals(lines.get(line))) {
                throw altered(label, reference, "does not match line " + line + " of " + trace.label());
            }
        }
    }

    private static Digest id(JsonValue behavior) {
        List<String> canaries = new ArrayList<>(
                behavior.find("canaryIds").map(JsonValue::asStrings).orElse(List.of()));
        canaries.sort(null);
        String fields = String.join(
                "\u001e",
                behavior.get("type").asString(),
                behavior.get("operation").asString(),
                behavior.get("target").asString(),
                String.join(
                        "\u001f",
                        behavior.find("arguments").map(JsonValue::asStrings).orElse(List.of())),
                behavior.get("outcome").asString(),
                behavior.find("errno").map(JsonValue::asString).orElse(""),
                behavior.find("sensitive")
                        .map(JsonValue::asBoolean)
                        .orElse(false)
                        .toString(),
                String.join("\u001f", canaries),
                behavior.get("sourceSyscall").asString());
        return Digest.of(fields.getBytes(StandardCharsets.UTF_8));
    }

    private static void digestLines(Part trace, Map<Long, Optional<Digest>> wanted) throws IOException {
        MessageDigest hasher = Sha256.newHasher();
        byte[] buffer = new byte[64 * 1024];
        long line = 1;
        boolean unfinished = false;
        try (InputStream in = trace.content().open()) {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                int start = 0;
                for (int i = 0; i < read; i++) {
                    if (buffer[i] == '\n') {
                        hasher.update(buffer, start, i - start);
                        wanted.replace(line++, Optional.of(Sha256.finish(hasher)));
                        start = i + 1;
                    }
                }
                hasher.update(buffer, start, read - start);
                unfinished = start < read;
            }
        }
        if (unfinished) {
            wanted.replace(line, Optional.of(Sha256.finish(hasher)));
        }
    }

    private static VerificationException altered(String label, JsonValue value, String how) {
        return new VerificationException(
                Reason.DIGEST_MISMATCH,
                label + " was changed: " + value.path() + " " + how + ". Restore the profile, or capture again");
    }
}
