package dev.behaviorlock.report;

import static dev.behaviorlock.report.JsonOutput.object;
import static dev.behaviorlock.report.JsonOutput.orNull;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Coverage;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.profile.Verification;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.common.json.NoticeJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes how each side of a comparison was observed and checked as JSON. */
final class JsonSides {
    private JsonSides() {}

    static Map<String, Object> comparison(Comparison comparison) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("phase", comparison.phase().id());
        json.put("complete", comparison.isComplete());
        json.put("baseline", orNull(comparison.baseline().map(old -> side(old, comparison.baselineVerification()))));
        json.put("baselineSkipped", comparison.baselineSkipped());
        json.put("candidate", side(comparison.candidate(), comparison.candidateVerification()));
        json.put("limitations", NoticeWording.texts(comparison.limitations()));
        json.put("notices", NoticeJson.write(comparison.limitations()));
        comparison.receipt().ifPresent(receipt -> json.put("receipt", JsonCode.receipt(receipt)));
        return json;
    }

    static Map<String, Object> subject(Subject subject) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("ecosystem", subject.ecosystem());
        json.put("name", subject.name());
        json.put("version", subject.version());
        json.put("purl", subject.purl());
        subject.integrity().ifPresent(integrity -> json.put("integrity", integrity));
        subject.lockDigest().ifPresent(digest -> json.put("lockDigest", digest));
        return json;
    }

    private static Map<String, Object> side(Profile profile, Optional<Verification> verification) {
        Capture capture = profile.capture();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("subject", subject(profile.subject()));
        json.put("digest", profile.stableDigest());
        json.put("provenance", capture.provenance().id());
        json.put("backend", orNull(Overview.backend(capture)));
        capture.toolchain().ifPresent(toolchain -> json.put("toolchain", toolchain(toolchain)));
        json.put("network", capture.network());
        json.put("complete", profile.isComplete());
        json.put("outcome", capture.outcome().id());
        json.put("outcomeDetail", capture.outcomeDetail());
        json.put("packages", capture.packages().size());
        json.put("steps", capture.steps().stream().map(JsonSides::step).toList());
        json.put("coverage", coverage(profile));
        verification.ifPresent(checks -> json.put("verification", verification(checks)));
        return json;
    }

    private static Map<String, Object> toolchain(Toolchain toolchain) {
        Map<String, String> tools = new TreeMap<>();
        toolchain.tools().forEach((name, tool) -> tools.put(name, tool.version()));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("backendVersion", toolchain.backendVersion());
        toolchain.image().ifPresent(image -> json.put("image", image));
        json.put("architecture", toolchain.architecture());
        json.put("libc", toolchain.libc());
        json.put("tracer", toolchain.tracer());
        json.put("tools", tools);
        return json;
    }

    private static Map<String, Object> step(StepRecord step) {
        Map<String, Object> json = object("package", step.owner(), "script", step.script(), "command", step.text());
        json.putAll(object("observed", step.observed(), "exitCode", orNull(step.exitCode()), "signal", step.signal()));
        if (step.idle()) {
            json.put("idle", true);
        }
        return json;
    }

    private static Map<String, Object> coverage(Profile profile) {
        Coverage coverage = profile.coverage();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("lines", coverage.lines());
        json.put("calls", coverage.calls());
        json.put("unknownCalls", coverage.unknownCalls());
        json.put("unreadableLines", coverage.unreadableLines());
        List<Notice> gaps = Stream.concat(profile.capture().gaps().stream(), coverage.gaps().stream())
                .toList();
        json.put("gaps", NoticeWording.texts(gaps));
        json.put("notices", NoticeJson.write(gaps));
        return json;
    }

    private static Map<String, Object> verification(Verification checks) {
        Map<String, Object> json = object("intact", checks.intact(), "replayed", checks.replayed());
        json.putAll(object("rederived", checks.rederived(), "signer", orNull(checks.signer())));
        return json;
    }
}
