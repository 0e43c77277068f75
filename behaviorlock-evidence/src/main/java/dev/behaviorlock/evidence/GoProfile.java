package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.io.Sha256;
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
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.Companions.Part;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.io.BufferedInputStream;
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

    private record GoSubject(
            String ecosystem,
            String name,
            String version,
            String purl,
            Optional<String> registryIntegrity,
            Optional<Digest> dependencyLockSha256) {}

    /** What a capture states only when the Go program ran the package itself. */
    private record GoSandbox(
            Phase phase,
            String networkMode,
            String sandboxProfile,
            String runnerImageId,
            String architecture,
            String straceVersion,
            String nodeVersion,
            String npmVersion) {}

    private record GoResult(
            String status,
            boolean timedOut,
            boolean truncated,
            @JsonField(omitIfEmpty = true) String message) {}

    private record GoLine(Digest artifactSha256, long line, Digest lineSha256) {}

    private record GoBehavior(
            String id,
            String type,
            String operation,
            String target,
            @JsonField(omitIfEmpty = true) List<String> arguments,
            String outcome,
            @JsonField(omitIfEmpty = true) String errno,
            @JsonField(omitIfEmpty = true) boolean sensitive,
            @JsonField(omitIfEmpty = true) List<String> canaryIds,
            String sourceSyscall) {
        boolean hasOwnId() {
            List<String> canaries = canaryIds.stream().sorted().toList();
            String fields = String.join(
                    "\u001e",
                    type,
                    operation,
                    target,
                    String.join("\u001f", arguments),
                    outcome,
                    errno,
                    String.valueOf(sensitive),
                    String.join("\u001f", canaries),
                    sourceSyscall);
            return id.equals("event:" + Digest.of(fields.getBytes(StandardCharsets.UTF_8)));
        }
    }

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
        ArtifactInfo trace = new ArtifactInfo(
                Evidence.TRACE,
                artifact.get("byteSize").asLong(),
                artifact.get("sha256").to(Digest.class));
        EvidenceContext context = new EvidenceContext(capture(document), Map.of(), List.of(trace));
        StoredProfile stored = Replay.of(normalizer, context, files, StoredProfile.REDERIVED);
        checkReferences(label, document, trace.digest(), files.companion(Companions.TRACE, trace.digest()));
        return stored;
    }

    private static Capture capture(JsonValue document) {
        JsonValue json = document.get("capture");
        JsonValue result = document.get("result");
        Capture.Builder capture = Capture.builder()
                .subject(subject(document.get("subject")))
                .outcome(outcome(result))
                .outcomeDetail(result.toIgnoringUnknown(GoResult.class).message());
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
        GoSandbox sandbox = json.toIgnoringUnknown(GoSandbox.class);
        List<Notice> gaps = new ArrayList<>(List.of(NoticeKind.GO_CAPTURE.of()));
        if (result.get("exitCode").asInt() != 0) {
            gaps.add(NoticeKind.GO_COMMAND_FAILED.of(result.get("exitCode").asInt()));
        }
        return capture.provenance(Provenance.ISOLATED)
                .phase(sandbox.phase())
                .network(sandbox.networkMode().startsWith("sinkhole") ? "sinkhole" : sandbox.networkMode())
                .toolchain(toolchain(sandbox))
                .home("/home/scanner")
                .work("/work")
                .gaps(gaps)
                .build();
    }

    private static Subject subject(JsonValue json) {
        GoSubject go = json.toIgnoringUnknown(GoSubject.class);
        Subject subject =
                new Subject(go.ecosystem(), go.name(), go.version(), go.registryIntegrity(), go.dependencyLockSha256());
        if (!unescaped(go.purl()).equals(unescaped(subject.purl()))) {
            throw json.get("purl").error("does not agree with the name and version, which give " + subject.purl());
        }
        return subject;
    }

    private static String unescaped(String purl) {
        return purl.replace("%40", "@").replace("%2B", "+").replace("%2F", "/");
    }

    private static Toolchain toolchain(GoSandbox sandbox) {
        return Toolchain.builder()
                .backend("behaviorlock-go")
                .backendVersion(sandbox.sandboxProfile())
                .image(sandbox.runnerImageId())
                .architecture(sandbox.architecture())
                .libc("unknown")
                .tracer(sandbox.straceVersion())
                .traceDialect(0)
                .tools(Map.of("node", tool(sandbox.nodeVersion()), "npm", tool(sandbox.npmVersion())))
                .build();
    }

    private static Tool tool(String version) {
        return new Tool("", version.replaceFirst("^v", ""));
    }

    private static RunOutcome outcome(JsonValue json) {
        GoResult result = json.toIgnoringUnknown(GoResult.class);
        RunOutcome stated = switch (result.status()) {
            case "complete", "command_failed" -> RunOutcome.COMPLETED;
            case "timed_out" -> RunOutcome.TIMED_OUT;
            case "resource_exhausted" -> RunOutcome.LIMIT_EXCEEDED;
            case "trace_incomplete", "unsupported" -> RunOutcome.TRACE_INCOMPLETE;
            default -> throw json.get("status").error("is not a status of schema 3: " + json.get("status"));
        };
        if (result.timedOut()) {
            return RunOutcome.TIMED_OUT;
        }
        return result.truncated() && stated == RunOutcome.COMPLETED ? RunOutcome.TRACE_INCOMPLETE : stated;
    }

    private static void checkReferences(String label, JsonValue document, Digest artifact, Part trace)
            throws IOException {
        Map<Long, Optional<Digest>> lines = new HashMap<>();
        List<JsonValue> references = new ArrayList<>();
        for (JsonValue behavior : document.get("behaviors").items()) {
            if (!behavior.toIgnoringUnknown(GoBehavior.class).hasOwnId()) {
                throw altered(label, behavior, "does not have the id that its fields give");
            }
            for (JsonValue reference : behavior.get("evidence").items()) {
                references.add(reference);
                lines.put(reference.get("line").asLong(), Optional.empty());
            }
        }
        digestLines(trace, lines);
        for (JsonValue reference : references) {
            GoLine cited = reference.toIgnoringUnknown(GoLine.class);
            if (!cited.artifactSha256().equals(artifact)
                    || !Optional.of(cited.lineSha256()).equals(lines.get(cited.line()))) {
                throw altered(label, reference, "does not match line " + cited.line() + " of " + trace.label());
            }
        }
    }

    private static void digestLines(Part trace, Map<Long, Optional<Digest>> wanted) throws IOException {
        MessageDigest hasher = Sha256.newHasher();
        long line = 1;
        int last = '\n';
        try (InputStream in = new BufferedInputStream(trace.content().open())) {
            for (int next; (next = in.read()) >= 0; last = next) {
                if (next == '\n') {
                    wanted.replace(line++, Optional.of(Sha256.finish(hasher)));
                } else {
                    hasher.update((byte) next);
                }
            }
        }
        if (last != '\n') {
            wanted.replace(line, Optional.of(Sha256.finish(hasher)));
        }
    }

    private static VerificationException altered(String label, JsonValue value, String how) {
        return new VerificationException(
                Reason.DIGEST_MISMATCH,
                label + " was changed: " + value.path() + " " + how + ". Restore the profile, or capture again");
    }
}
