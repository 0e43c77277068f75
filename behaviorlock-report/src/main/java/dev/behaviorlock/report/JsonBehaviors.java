package dev.behaviorlock.report;

import static dev.behaviorlock.report.JsonOutput.object;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the behaviors of one profile as JSON. */
final class JsonBehaviors {
    /** The call of a trace line, with its first argument when that is a descriptor. */
    private static final Pattern CALL =
            Pattern.compile("^[^(\"]*?(?:<\\.\\.\\. (\\w+) resumed>|\\b([a-z_][a-z0-9_]*+)\\((?:([0-9]+)[<,)])?)");

    private final Map<Long, Long> parents = new HashMap<>();

    JsonBehaviors(Profile profile) {
        profile.processes().forEach(process -> parents.putIfAbsent(process.pid(), process.parent()));
    }

    static String id(Digest behavior) {
        return "event:" + behavior;
    }

    Map<String, Object> of(Finding finding) {
        return of(
                finding.behavior(),
                Wording.isSecret(finding),
                finding.evidenceText().orElse(""));
    }

    Map<String, Object> of(Behavior behavior) {
        return of(behavior, false, "");
    }

    private Map<String, Object> of(Behavior behavior, boolean sensitive, String evidenceText) {
        Matcher call = CALL.matcher(evidenceText);
        boolean known = call.find();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("package", behavior.owner());
        json.put("script", behavior.script());
        json.put("type", behavior.type().id());
        json.put("operation", behavior.operation());
        json.put("target", behavior.target());
        json.put("arguments", behavior.arguments());
        json.put("outcome", behavior.outcome());
        behavior.errno().ifPresent(errno -> json.put("errno", errno));
        if (sensitive) {
            json.put("sensitive", true);
        }
        json.put("count", behavior.count());
        json.put("id", id(behavior.id()));
        json.put("signal", behavior.signal().id());
        json.put("traits", behavior.traits());
        json.put("decoys", behavior.decoys());
        json.put(
                "occurrences",
                behavior.occurrences().stream()
                        .map(occurrence -> object("target", occurrence.target(), "program", occurrence.program()))
                        .toList());
        json.put(
                "evidence",
                behavior.evidence().stream().map(JsonBehaviors::reference).toList());
        json.put("runtime", runtime(behavior, known ? call.group(3) : null));
        json.put("sourceSyscall", known ? Objects.requireNonNullElse(call.group(1), call.group(2)) : "");
        return json;
    }

    private static Map<String, Object> reference(EvidenceRef reference) {
        Map<String, Object> json =
                object("artifact", reference.artifact(), "artifactSha256", reference.artifactDigest());
        json.putAll(object("line", reference.line(), "lineSha256", reference.lineDigest()));
        return json;
    }

    private List<Object> runtime(Behavior behavior, @Nullable String firstDescriptor) {
        List<Object> runtime = new ArrayList<>();
        Set<Long> seen = new HashSet<>();
        for (Occurrence occurrence : behavior.occurrences()) {
            if (occurrence.pid() != 0 && seen.add(occurrence.pid())) {
                Map<String, Object> json = object("process", String.valueOf(occurrence.pid()));
                long parent = parents.getOrDefault(occurrence.pid(), 0L);
                if (parent != 0) {
                    json.put("parent", String.valueOf(parent));
                }
                boolean throughDescriptor = firstDescriptor != null && runtime.isEmpty();
                if (throughDescriptor) {
                    json.put("descriptor", String.valueOf(firstDescriptor));
                }
                json.put("attribution", throughDescriptor ? "descriptor" : "direct");
                runtime.add(json);
            }
        }
        return runtime;
    }
}
