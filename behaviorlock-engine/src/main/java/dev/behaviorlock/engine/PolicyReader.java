package dev.behaviorlock.engine;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.common.files.Quantities;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.rules.Rules;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads a policy file. Nothing in it is ignored: an unknown key or value is an error with its line. */
final class PolicyReader {
    private static final int FORMAT = 1;

    static Policy read(JsonValue json) {
        json.find("version").filter(version -> version.asInt() != FORMAT).ifPresent(version -> {
            throw version.error(
                    "is " + version + ", and this release reads policy format " + FORMAT + ". Upgrade BehaviorLock");
        });
        Policy.Builder policy = Policy.builder();
        Map<String, Consumer<JsonValue>> keys = new LinkedHashMap<>();
        keys.put("$schema", value -> {});
        keys.put("version", value -> {});
        keys.put("mode", value -> policy.mode(choice(value, Mode.values())));
        keys.put("backend", value -> policy.backend(text(value)));
        keys.put("runner", value -> policy.runnerImage(text(value)));
        keys.put("backendOptions", value -> checked(value, policy.backendOptions(backendOptions(value))));
        keys.put("phases", value -> checked(value, policy.phases(each(value, item -> item.as(Phase::of)))));
        keys.put("sinkhole", value -> policy.sinkhole(value.asBoolean()));
        keys.put("limits", value -> policy.limits(limits(value)));
        keys.put("threshold", value -> policy.threshold(choice(value, ReviewLevel.values())));
        keys.put("blocked", value -> blocked(value, policy));
        keys.put("locations", value -> locations(value, policy));
        keys.put("decoys", value -> checked(value, policy.decoys(decoys(value))));
        keys.put("waivers", value -> policy.waivers(each(value, PolicyReader::waiver)));
        keys.put("lock", value -> policy.lock(choice(value, LockSide.values())));
        keys.put("unobservable", value -> policy.unobservable(each(value, PolicyReader::unobservable)));
        keys.put("budget", value -> policy.budget(value.as(Quantities::duration)));
        keys.put("ignoredLockfiles", value -> policy.ignoredLockfiles(each(value, PolicyReader::text)));
        json.only(keys.keySet().toArray(String[]::new));
        keys.forEach((key, reader) -> json.find(key).ifPresent(reader));
        return policy.build();
    }

    /** Some options name a program to start on the host, and a file that comes with a project must not choose that. */
    private static Map<String, String> backendOptions(JsonValue json) {
        json.members().values().forEach(value -> {
            if (!value.asString().matches("\\w[\\w.:@-]*")) {
                throw value.error(
                        "must be one word. A path or an address belongs to one machine, so set it for the run and not in this file");
            }
        });
        return json.asStringMap();
    }

    private static UnobservableVersion unobservable(JsonValue json) {
        json.only("package", "reason", "expires");
        String reason = text(json.get("reason"));
        LocalDate expires = date(json.get("expires"));
        return json.get("package").as(id -> new UnobservableVersion(id, reason, expires));
    }

    private static void blocked(JsonValue json, Policy.Builder policy) {
        json.only("packages", "rules");
        json.find("packages").ifPresent(value -> policy.blockedPackages(each(value, PolicyReader::packagePattern)));
        json.find("rules").ifPresent(value -> checked(value, policy.blockedRules(each(value, PolicyReader::rule))));
    }

    private static String packagePattern(JsonValue json) {
        checked(json, Policy.builder().blockedPackages(List.of(json.asString())));
        return json.asString();
    }

    private static void locations(JsonValue json, Policy.Builder policy) {
        json.only("credentials", "persistence", "variables");
        json.find("credentials")
                .ifPresent(value -> policy.credentialLocations(patterns(value, Rules.Builder::credentialLocation)));
        json.find("persistence")
                .ifPresent(value -> policy.persistenceLocations(patterns(value, Rules.Builder::persistenceLocation)));
        json.find("variables")
                .ifPresent(value -> policy.secretVariables(patterns(value, Rules.Builder::secretVariable)));
    }

    private static List<Decoy> decoys(JsonValue json) {
        json.only("variables", "files");
        List<Decoy> decoys = new ArrayList<>();
        json.find("variables")
                .ifPresent(value -> decoys.addAll(each(value, item -> decoy(item, "name", "value", Decoy::variable))));
        json.find("files")
                .ifPresent(value -> decoys.addAll(each(value, item -> decoy(item, "path", "content", Decoy::file))));
        return decoys;
    }

    /** A decoy is its name alone, or an object with its name and its template. */
    private static Decoy decoy(
            JsonValue json, String nameKey, String templateKey, BiFunction<String, String, Decoy> factory) {
        if (!json.isObject()) {
            return json.as(name -> factory.apply(name, Decoy.SECRET));
        }
        String template = json.only(nameKey, templateKey)
                .find(templateKey)
                .map(JsonValue::asString)
                .orElse(Decoy.SECRET);
        return json.get(nameKey).as(name -> factory.apply(name, template));
    }

    /** Hands each pattern to the rules now, so that one they refuse is reported with its line. */
    private static List<String> patterns(JsonValue json, BiConsumer<Rules.Builder, String> check) {
        return each(
                json,
                item -> item.as(pattern -> {
                    check.accept(Rules.builder(), text(item));
                    return pattern;
                }));
    }

    private static Limits limits(JsonValue json) {
        json.only("timeout", "memory", "cpu", "processes", "descriptors", "fileSize", "disk", "output", "trace");
        Limits.Builder limits = Limits.builder();
        json.find("timeout").ifPresent(value -> limits.wallTime(value.as(Quantities::duration)));
        json.find("memory").ifPresent(value -> limits.memoryBytes(value.as(Quantities::bytes)));
        json.find("cpu").ifPresent(value -> limits.cpuTime(value.as(Quantities::duration)));
        json.find("processes").ifPresent(value -> limits.processes(positive(value)));
        json.find("descriptors").ifPresent(value -> limits.descriptors(positive(value)));
        json.find("fileSize").ifPresent(value -> limits.fileBytes(value.as(Quantities::bytes)));
        json.find("disk").ifPresent(value -> limits.diskBytes(value.as(Quantities::bytes)));
        json.find("output").ifPresent(value -> limits.outputBytes(value.as(Quantities::bytes)));
        json.find("trace").ifPresent(value -> limits.traceBytes(value.as(Quantities::bytes)));
        return limits.build();
    }

    private static Waiver waiver(JsonValue json) {
        json.only("package", "rule", "target", "reason", "expires");
        Waiver.Builder waiver = Waiver.builder()
                .packageName(text(json.get("package")))
                .rule(rule(json.get("rule")))
                .reason(text(json.get("reason")));
        json.find("target").ifPresent(value -> waiver.target(text(value)));
        json.find("expires").ifPresent(value -> waiver.expires(date(value)));
        return waiver.build();
    }

    private static LocalDate date(JsonValue json) {
        try {
            return LocalDate.parse(json.asString());
        } catch (DateTimeParseException e) {
            throw json.error("must be a date written year-month-day, such as 2027-03-31, not " + json);
        }
    }

    private static RuleId rule(JsonValue json) {
        RuleId id = json.as(RuleId::of);
        if (id.id().startsWith("BL")
                && Rules.standard().all().stream().noneMatch(rule -> rule.id().equals(id))) {
            throw json.error("names " + id + ", which is no rule.").onCommandLine("`behaviorlock rules` lists them.");
        }
        return id;
    }

    private static int positive(JsonValue json) {
        if (json.asInt() <= 0) {
            throw json.error("must be positive");
        }
        return json.asInt();
    }

    private static String text(JsonValue json) {
        if (json.asString().isBlank()) {
            throw json.error("must not be empty");
        }
        return json.asString();
    }

    private static <T extends Enum<T>> T choice(JsonValue json, T[] values) {
        return Arrays.stream(values)
                .filter(value -> value.name().equalsIgnoreCase(json.asString()))
                .findFirst()
                .orElseThrow(() -> json.error(
                        "must be one of " + Arrays.toString(values).toLowerCase(Locale.ROOT) + ", not " + json));
    }

    private static <T> List<T> each(JsonValue json, Function<JsonValue, T> reader) {
        return json.items().stream().map(reader).toList();
    }

    private static void checked(JsonValue json, Policy.Builder policy) {
        try {
            policy.build();
        } catch (IllegalArgumentException e) {
            throw json.error("is wrong: " + e.getMessage());
        }
    }
}
