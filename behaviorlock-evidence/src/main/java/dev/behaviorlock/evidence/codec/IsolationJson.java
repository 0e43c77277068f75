package dev.behaviorlock.evidence.codec;

import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.Enforcement;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.IsolationProfile;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The JSON form of what a backend reports. Each reader refuses an unknown field. */
public final class IsolationJson {
    private IsolationJson() {}

    public static Map<String, Object> of(Toolchain toolchain) {
        Map<String, Object> tools = new TreeMap<>();
        for (Map.Entry<String, Tool> tool : toolchain.tools().entrySet()) {
            tools.put(
                    tool.getKey(),
                    Json.object(
                            "path",
                            tool.getValue().path(),
                            "version",
                            tool.getValue().version()));
        }
        Map<String, Object> json = Json.object("backend", toolchain.backend(), "image", toolchain.image());
        json.put("backendVersion", toolchain.backendVersion());
        json.put("architecture", toolchain.architecture());
        json.put("libc", toolchain.libc());
        json.put("tracer", toolchain.tracer());
        json.put("traceDialect", toolchain.traceDialect());
        json.put("searchPath", toolchain.searchPath());
        json.put("tools", tools);
        return json;
    }

    public static Toolchain toolchain(JsonValue json) {
        json.only(
                "backend",
                "image",
                "backendVersion",
                "architecture",
                "libc",
                "tracer",
                "traceDialect",
                "searchPath",
                "tools");
        Map<String, Tool> tools = new TreeMap<>();
        for (Map.Entry<String, JsonValue> member : json.get("tools").members().entrySet()) {
            JsonValue tool = member.getValue().only("path", "version");
            tools.put(
                    member.getKey(),
                    Tool.builder()
                            .path(tool.get("path").asString())
                            .version(tool.get("version").asString())
                            .build());
        }
        return Toolchain.builder()
                .backend(json.get("backend").asString())
                .image(optionalString(json, "image"))
                .backendVersion(json.get("backendVersion").asString())
                .architecture(json.get("architecture").asString())
                .libc(json.get("libc").asString())
                .tracer(json.get("tracer").asString())
                .traceDialect(json.get("traceDialect").asInt())
                .searchPath(json.get("searchPath").asStrings())
                .tools(tools)
                .build();
    }

    public static Map<String, Object> of(Limits limits) {
        Map<String, Object> json = Json.object();
        json.put("wallTime", limits.wallTime().toString());
        json.put("cpuTime", limits.cpuTime().toString());
        json.put("memoryBytes", limits.memoryBytes());
        json.put("processes", limits.processes());
        json.put("descriptors", limits.descriptors());
        json.put("fileBytes", limits.fileBytes());
        json.put("diskBytes", limits.diskBytes());
        json.put("outputBytes", limits.outputBytes());
        json.put("traceBytes", limits.traceBytes());
        return json;
    }

    public static Limits limits(JsonValue json) {
        json.only(
                "wallTime",
                "cpuTime",
                "memoryBytes",
                "processes",
                "descriptors",
                "fileBytes",
                "diskBytes",
                "outputBytes",
                "traceBytes");
        try {
            return Limits.builder()
                    .wallTime(Duration.parse(json.get("wallTime").asString()))
                    .cpuTime(Duration.parse(json.get("cpuTime").asString()))
                    .memoryBytes(json.get("memoryBytes").asLong())
                    .processes(json.get("processes").asInt())
                    .descriptors(json.get("descriptors").asInt())
                    .fileBytes(json.get("fileBytes").asLong())
                    .diskBytes(json.get("diskBytes").asLong())
                    .outputBytes(json.get("outputBytes").asLong())
                    .traceBytes(json.get("traceBytes").asLong())
                    .build();
        } catch (DateTimeParseException | ArithmeticException e) {
            throw json.error("must give its times as ISO 8601 durations, such as PT2M");
        } catch (IllegalArgumentException e) {
            throw json.error("is not valid: " + e.getMessage());
        }
    }

    public static Map<String, Object> of(EnforcementReport report) {
        List<Object> restrictions = new ArrayList<>();
        for (Enforcement entry : report.restrictions()) {
            Map<String, Object> json =
                    Json.object("restriction", entry.restriction().id(), "mechanism", entry.mechanism());
            json.put("declared", entry.declared());
            json.put("assumptions", entry.assumptions());
            json.put("tested", entry.tested());
            restrictions.add(json);
        }
        return Json.object("backend", report.backend(), "profile", id(report.profile()), "restrictions", restrictions);
    }

    public static EnforcementReport enforcement(JsonValue json) {
        json.only("backend", "profile", "restrictions");
        List<Enforcement> restrictions = new ArrayList<>();
        for (JsonValue entry : json.get("restrictions").items()) {
            entry.only("restriction", "mechanism", "declared", "assumptions", "tested");
            restrictions.add(Enforcement.builder()
                    .restriction(entry.get("restriction").as(Restriction::of))
                    .mechanism(optionalString(entry, "mechanism"))
                    .declared(entry.get("declared").asString())
                    .assumptions(entry.get("assumptions").asStrings())
                    .tested(entry.get("tested").asBoolean())
                    .build());
        }
        return EnforcementReport.builder()
                .backend(json.get("backend").asString())
                .profile(constant(json.get("profile"), IsolationProfile.values()))
                .restrictions(restrictions)
                .build();
    }

    public static Map<String, Object> of(Denial denial) {
        return Json.object(
                "restriction", denial.restriction().id(), "operation", denial.operation(), "count", denial.count());
    }

    public static Denial denial(JsonValue json) {
        json.only("restriction", "operation", "count");
        return Denial.builder()
                .restriction(json.get("restriction").as(Restriction::of))
                .operation(json.get("operation").asString())
                .count(json.get("count").asLong())
                .build();
    }

    public static RunOutcome outcome(JsonValue json) {
        return constant(json, RunOutcome.values());
    }

    static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static <E extends Enum<E>> E constant(JsonValue json, E[] constants) {
        List<String> ids = new ArrayList<>();
        for (E constant : constants) {
            if (id(constant).equals(json.asString())) {
                return constant;
            }
            ids.add(id(constant));
        }
        throw json.error("must be one of " + String.join(", ", ids) + ", not " + json);
    }

    static @Nullable String optionalString(JsonValue object, String name) {
        JsonValue member = object.members().get(name);
        return member == null ? null : member.asString();
    }
}
