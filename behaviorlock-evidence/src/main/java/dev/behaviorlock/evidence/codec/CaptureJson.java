package dev.behaviorlock.evidence.codec;

import static dev.behaviorlock.evidence.codec.IsolationJson.optionalString;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.common.json.NoticeJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The JSON form of a capture and of its subject, which documents hold side by side. Stored files have this form for
 * ever: a field that is added must be left out while it has its default.
 */
public final class CaptureJson {
    private CaptureJson() {}

    public static Map<String, Object> of(Subject subject) {
        Map<String, Object> json = Json.object("ecosystem", subject.ecosystem(), "name", subject.name());
        json.putAll(
                Json.object("version", subject.version(), "purl", subject.purl(), "integrity", subject.integrity()));
        if (subject.lockDigest().isPresent()) {
            json.put("lockSha256", subject.lockDigest().get().toString());
        }
        return json;
    }

    public static Subject subject(JsonValue json) {
        json.only("ecosystem", "name", "version", "purl", "integrity", "lockSha256");
        Subject subject = Subject.builder()
                .ecosystem(json.get("ecosystem").asString())
                .name(json.get("name").asString())
                .version(json.get("version").asString())
                .integrity(optionalString(json, "integrity"))
                .lockDigest(json.members().containsKey("lockSha256") ? digest(json.get("lockSha256")) : null)
                .build();
        if (!json.get("purl").asString().equals(subject.purl())) {
            throw json.get("purl").error("does not agree with the name and version, which give " + subject.purl());
        }
        return subject;
    }

    public static Digest digest(JsonValue json) {
        try {
            return Digest.parse(json.asString());
        } catch (IllegalArgumentException e) {
            throw json.error("cannot be " + json + ": " + e.getMessage());
        }
    }

    /** Returns all of a capture but its subject. */
    public static Map<String, Object> of(Capture capture) {
        Map<String, Object> json = Json.object();
        json.put("phase", capture.phase().id());
        json.put("provenance", IsolationJson.id(capture.provenance()));
        json.put("observationVersion", capture.observationVersion());
        json.put("networkMode", capture.network());
        json.put("outcome", IsolationJson.id(capture.outcome()));
        json.put("outcomeDetail", capture.outcomeDetail());
        json.putAll(Json.object("home", capture.home(), "work", capture.work()));
        if (capture.toolchain().isPresent()) {
            json.put("toolchain", IsolationJson.of(capture.toolchain().get()));
        }
        if (capture.limits().isPresent()) {
            json.put("limits", IsolationJson.of(capture.limits().get()));
        }
        if (capture.enforcement().isPresent()) {
            json.put("enforcement", IsolationJson.of(capture.enforcement().get()));
        }
        List<Object> packages = new ArrayList<>();
        for (InstalledPackage installed : capture.packages()) {
            packages.add(of(installed));
        }
        List<Object> steps = new ArrayList<>();
        for (StepRecord step : capture.steps()) {
            steps.add(of(step));
        }
        List<Object> denials = new ArrayList<>();
        for (Denial denial : capture.denials()) {
            denials.add(IsolationJson.of(denial));
        }
        json.put("packages", packages);
        json.put("symlinks", capture.symlinks());
        json.put("steps", steps);
        json.put("survivors", capture.survivors());
        json.put("denials", denials);
        json.put("gaps", NoticeJson.gaps(capture.gaps()));
        if (!capture.experiment().isEmpty()) {
            Map<String, Object> digests = Json.object();
            capture.experiment().forEach((name, digest) -> digests.put(name, digest.toString()));
            json.put("experiment", digests);
        }
        return json;
    }

    public static Capture capture(Subject subject, JsonValue json) {
        Capture.Builder capture = Capture.builder()
                .subject(subject)
                .phase(json.get("phase").as(Phase::of))
                .provenance(IsolationJson.constant(json.get("provenance"), Provenance.values()))
                .observationVersion(json.get("observationVersion").asInt())
                .network(json.get("networkMode").asString())
                .outcome(IsolationJson.outcome(json.get("outcome")))
                .outcomeDetail(json.get("outcomeDetail").asString())
                .symlinks(json.get("symlinks").asStringMap())
                .gaps(NoticeJson.readAll(json.get("gaps")));
        List<InstalledPackage> packages = new ArrayList<>();
        for (JsonValue item : json.get("packages").items()) {
            packages.add(installedPackage(item));
        }
        List<StepRecord> steps = new ArrayList<>();
        for (JsonValue item : json.get("steps").items()) {
            steps.add(step(item));
        }
        List<Long> survivors = new ArrayList<>();
        for (JsonValue item : json.get("survivors").items()) {
            survivors.add(item.asLong());
        }
        List<Denial> denials = new ArrayList<>();
        for (JsonValue item : json.get("denials").items()) {
            denials.add(IsolationJson.denial(item));
        }
        for (Map.Entry<String, JsonValue> member : json.members().entrySet()) {
            JsonValue value = member.getValue();
            switch (member.getKey()) {
                case "experiment" ->
                    capture.experiment(value.members().entrySet().stream()
                            .collect(Collectors.toMap(Map.Entry::getKey, part -> digest(part.getValue()))));
                case "home" -> capture.home(value.asString());
                case "work" -> capture.work(value.asString());
                case "toolchain" -> capture.toolchain(IsolationJson.toolchain(value));
                case "limits" -> capture.limits(IsolationJson.limits(value));
                case "enforcement" -> capture.enforcement(IsolationJson.enforcement(value));
                case "phase", "provenance", "observationVersion", "networkMode", "outcome", "outcomeDetail" -> {}
                case "packages", "symlinks", "steps", "survivors", "denials", "gaps" -> {}
                default -> throw value.error("is not a known field");
            }
        }
        return capture.packages(packages)
                .steps(steps)
                .survivors(survivors)
                .denials(denials)
                .build();
    }

    public static Map<String, Object> of(InstalledPackage installed) {
        Map<String, Object> json = Json.object(
                "name", installed.name(), "version", installed.version(), "integrity", installed.integrity());
        json.put("directory", installed.directory());
        json.put("origin", installed.origin());
        json.put("scripts", installed.scripts());
        json.put("implicitGyp", installed.implicitGyp());
        json.put("bins", installed.bins());
        json.put("externalSources", installed.externalSources());
        json.put("metadataMismatches", installed.metadataMismatches());
        if (!installed.disputedEntries().isEmpty()) {
            json.put("disputedEntries", installed.disputedEntries());
        }
        return json;
    }

    public static InstalledPackage installedPackage(JsonValue json) {
        json.only(
                "name",
                "version",
                "integrity",
                "directory",
                "origin",
                "scripts",
                "implicitGyp",
                "bins",
                "externalSources",
                "metadataMismatches",
                "disputedEntries");
        return InstalledPackage.builder()
                .name(json.get("name").asString())
                .version(json.get("version").asString())
                .integrity(optionalString(json, "integrity"))
                .directory(json.get("directory").asString())
                .origin(json.get("origin").asString())
                .scripts(json.get("scripts").asStringMap())
                .implicitGyp(json.get("implicitGyp").asBoolean())
                .bins(json.get("bins").asStringMap())
                .externalSources(json.get("externalSources").asStringMap())
                .metadataMismatches(json.get("metadataMismatches").asStringMap())
                .disputedEntries(
                        json.find("disputedEntries").map(JsonValue::asStringMap).orElse(Map.of()))
                .build();
    }

    public static Map<String, Object> of(StepRecord step) {
        Map<String, Object> json = Json.object("package", step.owner(), "script", step.script(), "text", step.text());
        json.put("directory", step.directory());
        json.put("observed", step.observed());
        json.put("rootPid", step.rootPid());
        json.put("startLine", step.startLine());
        json.putAll(Json.object("exitCode", step.exitCode(), "signal", step.signal()));
        if (!step.errorOutput().isEmpty()) {
            json.put("errorOutput", step.errorOutput());
        }
        if (step.idle()) {
            json.put("idle", true);
        }
        return json;
    }

    public static StepRecord step(JsonValue json) {
        json.only(
                "package",
                "script",
                "text",
                "directory",
                "observed",
                "rootPid",
                "startLine",
                "exitCode",
                "signal",
                "errorOutput",
                "idle");
        JsonValue exitCode = json.members().get("exitCode");
        return StepRecord.builder()
                .owner(json.get("package").asString())
                .script(json.get("script").asString())
                .text(json.get("text").asString())
                .directory(json.get("directory").asString())
                .observed(json.get("observed").asBoolean())
                .rootPid(json.get("rootPid").asLong())
                .startLine(json.get("startLine").asLong())
                .exitCode(exitCode == null ? null : Integer.valueOf(exitCode.asInt()))
                .signal(optionalString(json, "signal"))
                .errorOutput(json.find("errorOutput").map(JsonValue::asString).orElse(""))
                .idle(json.find("idle").map(JsonValue::asBoolean).orElse(false))
                .build();
    }
}
