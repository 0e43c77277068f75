package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Coverage;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.ObservedProcess;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.NoticeJson;
import dev.behaviorlock.evidence.codec.CaptureJson;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Format 1 of a profile. There is no reader of behaviors: they are always derived, and a file is compared with what
 * would be written for them. So every field is a function of the evidence, and none is a date or a tool's version.
 */
final class ProfileFormat {
    static final String KIND = "behaviorlock.profile";
    static final int VERSION = 1;
    static final long MAX_BYTES = 256L << 20;

    private ProfileFormat() {}

    /** Returns the first fields, which say how to verify the rest. */
    static Map<String, Object> header(int normalizerVersion, Digest context) {
        Map<String, Object> json = Json.object("kind", KIND, "formatVersion", VERSION);
        json.put("normalizerVersion", normalizerVersion);
        json.put("contextSha256", context.toString());
        return json;
    }

    static Map<String, Object> json(Profile profile, List<ArtifactInfo> artifacts, Digest context) {
        Map<String, Object> json = header(profile.normalizerVersion(), context);
        json.put("subject", CaptureJson.of(profile.subject()));
        json.put("complete", profile.isComplete());
        json.put("stableDigest", profile.stableDigest().toString());
        json.put("capture", CaptureJson.of(profile.capture()));
        json.put("artifacts", Context.json(artifacts));
        json.put("coverage", json(profile.coverage()));
        json.put("behaviors", lazily(profile.behaviors()));
        List<Object> sequences = new ArrayList<>();
        for (Sequence sequence : profile.sequences()) {
            sequences.add(json(sequence));
        }
        json.put("sequences", sequences);
        List<Object> processes = new ArrayList<>();
        for (ObservedProcess process : profile.processes()) {
            processes.add(json(process));
        }
        json.put("processes", processes);
        return json;
    }

    /** Only one behavior at a time is held as JSON. */
    private static List<Object> lazily(List<Behavior> behaviors) {
        return new AbstractList<>() {
            @Override
            public Object get(int index) {
                return json(behaviors.get(index));
            }

            @Override
            public int size() {
                return behaviors.size();
            }
        };
    }

    private static Map<String, Object> json(Coverage coverage) {
        Map<String, Object> json = Json.object("complete", coverage.complete(), "lines", coverage.lines());
        json.put("calls", coverage.calls());
        json.put("unknownCalls", coverage.unknownCalls());
        json.put("unreadableLines", coverage.unreadableLines());
        json.put("gaps", NoticeJson.gaps(coverage.gaps()));
        return json;
    }

    private static Map<String, Object> json(Behavior behavior) {
        List<EvidenceRef> lines = new ArrayList<>();
        List<Object> occurrences = new ArrayList<>();
        for (Occurrence occurrence : behavior.occurrences()) {
            Map<String, Object> json = Json.object(
                    "target", occurrence.target(), "program", occurrence.program(), "pid", occurrence.pid());
            if (occurrence.evidence().isPresent()) {
                EvidenceRef line = occurrence.evidence().get();
                if (!lines.contains(line)) {
                    lines.add(line);
                }
                json.put("evidenceIndex", lines.indexOf(line));
            }
            occurrences.add(json);
        }
        List<Object> evidence = new ArrayList<>();
        for (EvidenceRef line : lines) {
            Map<String, Object> json = Json.object("artifact", line.artifact());
            json.put("artifactSha256", line.artifactDigest().toString());
            json.put("line", line.line());
            json.put("lineSha256", line.lineDigest().toString());
            evidence.add(json);
        }
        Map<String, Object> json = Json.object("package", behavior.owner(), "script", behavior.script());
        json.put("type", behavior.type().id());
        json.put("operation", behavior.operation());
        json.put("target", behavior.target());
        json.put("arguments", behavior.arguments());
        json.putAll(Json.object("outcome", behavior.outcome(), "errno", behavior.errno()));
        json.put("count", behavior.count());
        json.put("signal", behavior.signal().id());
        json.put("traits", behavior.traits());
        json.put("decoys", behavior.decoys());
        json.put("id", behavior.id().toString());
        json.put("evidence", evidence);
        json.put("occurrences", occurrences);
        return json;
    }

    private static Map<String, Object> json(Sequence sequence) {
        List<String> ids = new ArrayList<>();
        for (Digest id : sequence.behaviorIds()) {
            ids.add(id.toString());
        }
        return Json.object("package", sequence.owner(), "id", sequence.id().toString(), "behaviorIds", ids);
    }

    private static Map<String, Object> json(ObservedProcess process) {
        Map<String, Object> json = Json.object("pid", process.pid(), "parent", process.parent());
        json.putAll(Json.object("package", process.owner(), "script", process.script()));
        json.putAll(Json.object("command", process.command(), "exitCode", process.exitCode()));
        return json;
    }
}
