package dev.behaviorlock.report;

import static dev.behaviorlock.report.JsonPartsReader.constant;
import static dev.behaviorlock.report.JsonPartsReader.list;
import static dev.behaviorlock.report.JsonPartsReader.text;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Acceptance;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.common.json.NoticeJson;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what {@link JsonReport} wrote. It ignores fields that it does not know, since a later 3.x may add some. */
final class JsonReportReader {
    private final JsonValue json;
    private final List<Parts> comparisons;

    /** One comparison, with what the report's flat lists hold of it. */
    private record Parts(JsonValue json, Map<String, List<JsonValue>> lists) {
        <T> List<T> read(String name, Function<JsonValue, T> reader) {
            return lists.getOrDefault(name, List.of()).stream().map(reader).toList();
        }
    }

    private JsonReportReader(JsonValue json) {
        this.json = json;
        this.comparisons = list(json.get("comparisons"), item -> new Parts(item, new HashMap<>()));
    }

    static Report report(JsonValue json) {
        JsonValue version = json.get("schemaVersion");
        if (!json.get("kind").asString().equals(JsonReport.KIND)) {
            throw json.get("kind").error("is " + json.get("kind") + ", so this is no report");
        }
        if (!version.asString().matches("3\\.[1-9][0-9]*\\.[0-9]+")) {
            throw version.error("is " + version + ", and only 3.1.0 and later versions of 3 are read");
        }
        try {
            return new JsonReportReader(json).read();
        } catch (IllegalArgumentException e) {
            throw json.error("contradicts itself: " + e.getMessage());
        }
    }

    /** Reads the line of a batch's pair that could not be observed. */
    static Report failure(JsonValue json) {
        String newer = json.get("new").asString();
        return Report.builder()
                .title(NoticeKind.TITLE_PAIR.of(json.get("old").asString(), newer))
                .packages(List.of(PackageChange.builder()
                        .name(newer)
                        .status(ChangeStatus.FAILED)
                        .failureReason(failureReason(json))
                        .details(List.of(NoticeJson.read(json.get("error"))))
                        .build()))
                .build();
    }

    private Report read() {
        for (String name : List.of("added", "unchanged", "removed", "addedSequences", "removedSequences")) {
            for (JsonValue item : json.get(name).items()) {
                holder(item)
                        .lists()
                        .computeIfAbsent(name, key -> new ArrayList<>())
                        .add(item);
            }
        }
        Report report = Report.builder()
                .comparisons(
                        comparisons.stream().map(JsonReportReader::comparison).toList())
                .packages(list(json.get("packages"), JsonReportReader::change))
                .notes(JsonPartsReader.notices(json, "notes"))
                .acceptCommand(text(json, "acceptCommand"))
                .unreviewedLockfiles(json.find("unreviewedLockfiles")
                        .map(JsonValue::asStrings)
                        .orElse(List.of()))
                .build();
        // A gate may decide by these objects, so they must not be quieter than the report says that it is.
        JsonValue summary = json.get("summary");
        if (report.isComplete() != summary.get("complete").asBoolean()
                || report.highestReviewLevel() != constant(summary.get("highestReviewLevel"), ReviewLevel.class)) {
            throw summary.error("disagrees with the rest of the report");
        }
        if (json.find("titleNotice").isEmpty()
                && Overview.title(report).raw().equals(json.get("title").asString())) {
            return report;
        }
        return report.toBuilder()
                .title(NoticeJson.read(json.find("titleNotice").orElse(json.get("title"))))
                .build();
    }

    /** Schema 3.1.0 numbers only findings, so anything else goes to its package's comparison in that phase. */
    private Parts holder(JsonValue item) {
        Optional<JsonValue> index = item.find("comparison");
        if (index.isPresent()) {
            if (index.get().asInt() < 0 || index.get().asInt() >= comparisons.size()) {
                throw index.get().error("names no comparison");
            }
            return comparisons.get(index.get().asInt());
        }
        String owner = item.get("package").asString();
        return comparisons.stream()
                .filter(parts -> parts.json()
                        .get("phase")
                        .asString()
                        .equals(item.get("phase").asString()))
                .max(Comparator.comparing(
                        parts -> owner.equals(text(parts.json().get("candidate").get("subject"), "name"))))
                .orElseThrow(() -> item.get("phase").error("is the phase of no comparison"));
    }

    private static Comparison comparison(Parts parts) {
        JsonValue json = parts.json();
        Phase phase = json.get("phase").as(Phase::of);
        List<Finding> added = parts.read("added", JsonReportReader::finding);
        List<Finding> unchanged = parts.read("unchanged", JsonReportReader::finding);
        List<Behavior> removed = parts.read("removed", JsonPartsReader::behavior);
        List<Behavior> kept = unchanged.stream().map(Finding::behavior).toList();
        List<Behavior> now = Stream.concat(added.stream().map(Finding::behavior), kept.stream())
                .toList();
        List<Behavior> before = Stream.concat(removed.stream(), kept.stream()).toList();
        Optional<JsonValue> baseline = json.find("baseline");
        return Comparison.builder()
                .baseline(baseline.map(side -> JsonPartsReader.profile(side, phase, before))
                        .orElse(null))
                .baselineVerification(
                        baseline.flatMap(JsonPartsReader::verification).orElse(null))
                .baselineSkipped(
                        json.find("baselineSkipped").map(JsonValue::asBoolean).orElse(false))
                .candidate(JsonPartsReader.profile(json.get("candidate"), phase, now))
                .candidateVerification(
                        JsonPartsReader.verification(json.get("candidate")).orElse(null))
                .added(added)
                .unchanged(unchanged)
                .removed(removed)
                .addedSequences(parts.read("addedSequences", JsonPartsReader::sequence))
                .removedSequences(parts.read("removedSequences", JsonPartsReader::sequence))
                .limitations(JsonPartsReader.notices(json, "limitations"))
                .receipt(json.find("receipt").map(JsonCode::readReceipt).orElse(null))
                .build();
    }

    private static Finding finding(JsonValue json) {
        return Finding.builder()
                .reviewLevel(constant(json.get("reviewLevel"), ReviewLevel.class))
                .ruleId(json.get("ruleId").as(RuleId::of))
                .reason(json.get("reason").asString())
                .phase(json.get("phase").as(Phase::of))
                .behavior(JsonPartsReader.behavior(json.get("behavior")))
                .techniques(list(
                        json.get("techniques"), technique -> technique.get("id").asString()))
                .evidenceText(text(json, "evidenceText"))
                .waiver(json.find("waiver").map(JsonReportReader::waiver).orElse(null))
                .acceptance(json.find("acceptance")
                        .map(id -> constant(id, Acceptance.class))
                        .orElse(null))
                .location(location(json))
                .source(json.find("source").map(JsonCode::readLocation).orElse(null))
                .trigger(json.find("triggerNotice")
                        .or(() -> json.find("trigger"))
                        .map(NoticeJson::read)
                        .orElse(null))
                .persona(text(json, "persona"))
                .build();
    }

    private static Waiver waiver(JsonValue json) {
        try {
            return Waiver.builder()
                    .packageName(json.get("package").asString())
                    .rule(json.get("rule").as(RuleId::of))
                    .target(json.get("target").asString())
                    .reason(json.get("reason").asString())
                    .expires(json.find("expires")
                            .map(day -> day.as(LocalDate::parse))
                            .orElse(null))
                    .build();
        } catch (DateTimeParseException e) {
            throw json.get("expires").error("must be a day such as 2030-01-31");
        }
    }

    private static PackageChange change(JsonValue json) {
        return PackageChange.builder()
                .name(json.get("name").asString())
                .from(text(json, "from"))
                .to(text(json, "to"))
                .status(constant(json.get("status"), ChangeStatus.class))
                .skipReason(
                        json.find("skipReason").map(id -> id.as(SkipReason::of)).orElse(null))
                .failureReason(failureReason(json))
                .details(json.find("notices")
                        .map(NoticeJson::readAll)
                        .orElseGet(() -> json.get("detail").asString().isEmpty()
                                ? List.of()
                                : List.of(NoticeJson.read(json.get("detail")))))
                .cached(json.get("cached").asBoolean())
                .location(location(json))
                .dependencyPath(
                        json.find("dependencyPath").map(JsonValue::asStrings).orElse(List.of()))
                .development(json.find("development").map(JsonValue::asBoolean).orElse(null))
                .build();
    }

    private static @Nullable FailureReason failureReason(JsonValue json) {
        return json.find("failureReason").map(id -> id.as(FailureReason::of)).orElse(null);
    }

    private static @Nullable SourceLocation location(JsonValue holder) {
        return holder.find("location")
                .map(json -> json.toIgnoringUnknown(SourceLocation.class))
                .orElse(null);
    }
}
