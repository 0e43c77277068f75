package dev.behaviorlock.report;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Coverage;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.profile.Verification;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.common.json.NoticeJson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what {@link JsonSides} and {@link JsonBehaviors} wrote of a profile. */
final class JsonPartsReader {
    private JsonPartsReader() {}

    static <T> List<T> list(JsonValue array, Function<JsonValue, T> reader) {
        return array.items().stream().map(reader).toList();
    }

    static List<Notice> notices(JsonValue json, String sentences) {
        return NoticeJson.readAll(json.find("notices").orElseGet(() -> json.get(sentences)));
    }

    static @Nullable String text(JsonValue json, String name) {
        return json.find(name).map(JsonValue::asString).orElse(null);
    }

    static <T extends Enum<T>> T constant(JsonValue id, Class<T> type) {
        return id.as(text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT).replace('-', '_')));
    }

    static Profile profile(JsonValue side, Phase phase, List<Behavior> behaviors) {
        JsonValue coverage = side.get("coverage");
        Capture capture = Capture.builder()
                .subject(subject(side.get("subject")))
                .phase(phase)
                .provenance(constant(side.get("provenance"), Provenance.class))
                .toolchain(side.find("toolchain")
                        .map(json -> toolchain(json, side.get("backend").asString()))
                        .orElse(null))
                .network(side.get("network").asString())
                .outcome(constant(side.get("outcome"), RunOutcome.class))
                .outcomeDetail(side.get("outcomeDetail").asString())
                .steps(list(side.get("steps"), JsonPartsReader::step))
                .gaps(notices(coverage, "gaps"))
                .build();
        Map<String, Long> unknownCalls = new LinkedHashMap<>();
        coverage.get("unknownCalls").members().forEach((name, count) -> unknownCalls.put(name, count.asLong()));
        return Profile.builder()
                .capture(capture)
                .behaviors(behaviors)
                .coverage(Coverage.builder()
                        .lines(coverage.get("lines").asLong())
                        .calls(coverage.get("calls").asLong())
                        .unknownCalls(unknownCalls)
                        .unreadableLines(coverage.get("unreadableLines").asLong())
                        .complete(side.get("complete").asBoolean())
                        .build())
                .build();
    }

    private static Subject subject(JsonValue json) {
        return Subject.builder()
                .ecosystem(json.get("ecosystem").asString())
                .name(json.get("name").asString())
                .version(json.get("version").asString())
                .integrity(text(json, "integrity"))
                .lockDigest(json.find("lockDigest")
                        .map(digest -> digest.as(Digest::parse))
                        .orElse(null))
                .build();
    }

    private static Toolchain toolchain(JsonValue json, String backend) {
        Map<String, Tool> tools = new LinkedHashMap<>();
        json.get("tools")
                .asStringMap()
                .forEach((name, version) ->
                        tools.put(name, Tool.builder().path("").version(version).build()));
        return Toolchain.builder()
                .backend(backend)
                .backendVersion(json.get("backendVersion").asString())
                .image(text(json, "image"))
                .architecture(json.get("architecture").asString())
                .libc(json.get("libc").asString())
                .tracer(json.get("tracer").asString())
                .tools(tools)
                .build();
    }

    private static StepRecord step(JsonValue json) {
        return StepRecord.builder()
                .owner(json.get("package").asString())
                .script(json.get("script").asString())
                .text(json.get("command").asString())
                .directory("")
                .observed(json.get("observed").asBoolean())
                .exitCode(json.find("exitCode").map(JsonValue::asInt).orElse(null))
                .signal(text(json, "signal"))
                .idle(json.find("idle").map(JsonValue::asBoolean).orElse(false))
                .build();
    }

    static Optional<Verification> verification(JsonValue side) {
        return side.find("verification")
                .map(json -> Verification.builder()
                        .intact(json.get("intact").asBoolean())
                        .replayed(json.get("replayed").asBoolean())
                        .rederived(json.get("rederived").asBoolean())
                        .signer(text(json, "signer"))
                        .build());
    }

    static Sequence sequence(JsonValue json) {
        return new Sequence(
                json.get("package").asString(),
                list(json.get("behaviorIds"), id -> id.as(text -> Digest.parse(text.replace("event:", "")))));
    }

    static Behavior behavior(JsonValue json) {
        return Behavior.builder()
                .owner(json.get("package").asString())
                .script(json.get("script").asString())
                .type(json.get("type").as(BehaviorType::of))
                .operation(json.get("operation").asString())
                .target(json.get("target").asString())
                .arguments(json.get("arguments").asStrings())
                .outcome(json.get("outcome").asString())
                .errno(text(json, "errno"))
                .count(json.get("count").asLong())
                .signal(constant(json.get("signal"), Signal.class))
                .traits(Set.copyOf(json.get("traits").asStrings()))
                .decoys(Set.copyOf(json.get("decoys").asStrings()))
                .occurrences(occurrences(json))
                .build();
    }

    /** Evidence and processes are lists of their own, in the order of the occurrences, and a process is listed once. */
    private static List<Occurrence> occurrences(JsonValue behavior) {
        List<JsonValue> items = behavior.get("occurrences").items();
        List<EvidenceRef> evidence = list(behavior.get("evidence"), JsonPartsReader::reference);
        List<Long> pids =
                list(behavior.get("runtime"), runtime -> runtime.get("process").as(Long::valueOf));
        List<Occurrence> occurrences = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            boolean known = !pids.isEmpty() && (i == 0 || pids.size() == 1 || pids.size() == items.size());
            occurrences.add(Occurrence.builder()
                    .target(items.get(i).get("target").asString())
                    .program(items.get(i).get("program").asString())
                    .pid(known ? pids.get(Math.min(i, pids.size() - 1)) : 0)
                    .evidence(i < evidence.size() ? evidence.get(i) : null)
                    .build());
        }
        return occurrences;
    }

    private static EvidenceRef reference(JsonValue json) {
        return new EvidenceRef(
                json.get("artifact").asString(),
                json.get("artifactSha256").as(Digest::parse),
                json.get("line").asLong(),
                json.get("lineSha256").as(Digest::parse));
    }
}
