package dev.behaviorlock.report;

import static dev.behaviorlock.report.JsonOutput.object;
import static dev.behaviorlock.report.JsonOutput.orNull;

import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.api.release.ProductVersion;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.common.json.NoticeJson;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The report for programs. It keeps every field name of schema 3.0.0 and does not depend on the threshold. */
final class JsonReport {
    static final String KIND = "npm.observation.diff";

    private static final String SCHEMA_VERSION = "3.3.0";

    private final Report report;
    private final Receipts receipts;
    private final IdentityHashMap<Comparison, Integer> indexes = new IdentityHashMap<>();
    private final IdentityHashMap<Profile, JsonBehaviors> writers = new IdentityHashMap<>();

    JsonReport(Report report) {
        this.report = report;
        this.receipts = new Receipts(report);
        for (int i = 0; i < report.comparisons().size(); i++) {
            indexes.putIfAbsent(report.comparisons().get(i), i);
        }
    }

    Map<String, Object> document() {
        List<Comparison> comparisons = report.comparisons();
        List<Phase> phases = Overview.phases(report);
        List<Profile> baselines = comparisons.stream()
                .flatMap(comparison -> comparison.baseline().stream())
                .toList();
        List<Profile> candidates =
                comparisons.stream().map(Comparison::candidate).toList();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("schemaVersion", SCHEMA_VERSION);
        json.put("kind", KIND);
        json.put("tool", object("name", "behaviorlock", "version", ProductVersion.version()));
        json.put("title", Overview.title(report).raw());
        report.title().ifPresent(title -> json.put("titleNotice", NoticeJson.write(title)));
        json.put(
                "phase",
                phases.isEmpty() ? "none" : phases.size() == 1 ? phases.get(0).id() : "all");
        json.put("backend", orNull(backend(candidates).or(() -> backend(baselines))));
        json.put("baseline", soleSubject(baselines));
        json.put("candidate", soleSubject(candidates));
        json.put("baselineDigest", digest(baselines));
        json.put("candidateDigest", digest(candidates));
        json.put("summary", summary());
        json.put(
                "added",
                ReportedFinding.added(report).stream().map(this::finding).toList());
        json.put("removed", removed());
        json.put(
                "unchanged",
                ReportedFinding.unchanged(report).stream().map(this::finding).toList());
        json.put("addedSequences", sequences(Comparison::addedSequences));
        json.put("removedSequences", sequences(Comparison::removedSequences));
        json.put("packages", report.packages().stream().map(this::change).toList());
        json.put("comparisons", comparisons.stream().map(JsonSides::comparison).toList());
        json.put("observed", observed());
        json.put("limitations", Unobserved.all(report).stream().map(Phrase::raw).toList());
        json.put("notes", NoticeWording.texts(report.notes()));
        json.put("notices", NoticeJson.write(report.notes()));
        report.acceptCommand().ifPresent(command -> json.put("acceptCommand", command));
        if (!report.unreviewedLockfiles().isEmpty()) {
            json.put("unreviewedLockfiles", report.unreviewedLockfiles());
        }
        return json;
    }

    private static Optional<String> backend(List<Profile> profiles) {
        return profiles.stream()
                .flatMap(profile -> Overview.backend(profile.capture()).stream())
                .findFirst();
    }

    private Map<String, Object> soleSubject(List<Profile> profiles) {
        if (Overview.isOnePair(report) && !profiles.isEmpty()) {
            return JsonSides.subject(profiles.get(0).subject());
        }
        Object none = JsonOutput.NULL;
        return object("ecosystem", "npm", "name", none, "version", none, "purl", none);
    }

    private static Object digest(List<Profile> profiles) {
        List<String> digests = profiles.stream()
                .map(profile -> profile.stableDigest().toString())
                .sorted()
                .toList();
        return digests.isEmpty() ? JsonOutput.NULL : digests.size() == 1 ? digests.get(0) : Sha256.ofFields(digests);
    }

    private Map<String, Object> summary() {
        Map<String, Integer> counts = new LinkedHashMap<>();
        List.of("critical", "high", "medium", "low", "waived", "accepted").forEach(name -> counts.put(name, 0));
        for (Finding finding : report.added()) {
            String excuse = finding.waiver().isPresent() ? "waived" : "accepted";
            counts.merge(finding.isOpen() ? finding.reviewLevel().id() : excuse, 1, Integer::sum);
        }
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("reviewRequired", report.reviewRequired());
        json.put("highestReviewLevel", report.highestReviewLevel().id());
        json.put("complete", report.isComplete());
        json.put("observed", Headline.unobserved(report).isEmpty());
        json.put("counts", counts);
        boolean counted = receipts.countsFunctions();
        json.put("changedFunctions", counted ? receipts.changedFunctions() : JsonOutput.NULL);
        json.put("changedFunctionsRun", counted ? receipts.changedFunctionsRun() : JsonOutput.NULL);
        json.put("result", Headline.of(report, ReviewLevel.HIGH).text());
        return json;
    }

    private Map<String, Object> finding(ReportedFinding entry) {
        Finding finding = entry.finding();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("reviewLevel", finding.reviewLevel().id());
        json.put("ruleId", finding.ruleId().id());
        json.put("reason", finding.reason());
        json.put("phase", finding.phase().id());
        json.put("comparison", indexes.getOrDefault(entry.comparison(), 0));
        entry.source().ifPresent(source -> json.put("source", JsonCode.location(source)));
        json.putAll(object(
                "trigger",
                finding.trigger().map(NoticeWording::text),
                "triggerNotice",
                finding.trigger().map(NoticeJson::write),
                "persona",
                finding.persona()));
        json.put("behavior", writer(entry.comparison().candidate()).of(finding));
        json.put(
                "techniques",
                finding.techniques().stream().map(JsonReport::technique).toList());
        finding.evidenceText().ifPresent(text -> json.put("evidenceText", text));
        finding.waiver().ifPresent(waiver -> json.put("waiver", waiver(waiver)));
        finding.acceptance().ifPresent(acceptance -> json.put("acceptance", acceptance.id()));
        entry.location(report).ifPresent(location -> json.put("location", location(location)));
        return json;
    }

    private JsonBehaviors writer(Profile profile) {
        return writers.computeIfAbsent(profile, JsonBehaviors::new);
    }

    private static Map<String, Object> technique(String id) {
        return object("framework", "MITRE ATT&CK", "id", id, "relationship", "consistent with");
    }

    private static Map<String, Object> waiver(Waiver waiver) {
        Map<String, Object> json = object("package", waiver.packageName(), "rule", waiver.rule());
        json.putAll(object("target", waiver.target(), "reason", waiver.reason(), "expires", waiver.expires()));
        return json;
    }

    private static Map<String, Object> location(SourceLocation location) {
        Map<String, Object> json = object("file", location.file(), "line", location.line());
        if (location.editedLineLength() > 0) {
            json.putAll(object("editedLine", location.editedLine(), "editedLineLength", location.editedLineLength()));
        }
        return json;
    }

    private List<Object> removed() {
        List<Object> removed = new ArrayList<>();
        for (Comparison comparison : report.comparisons()) {
            for (Behavior behavior : comparison.removed()) {
                Map<String, Object> json = writer(comparison.baseline().orElse(comparison.candidate()))
                        .of(behavior);
                json.put("phase", comparison.phase().id());
                json.put("comparison", indexes.getOrDefault(comparison, 0));
                removed.add(json);
            }
        }
        return removed;
    }

    private List<Object> sequences(Function<Comparison, List<Sequence>> part) {
        List<Object> sequences = new ArrayList<>();
        for (Comparison comparison : report.comparisons()) {
            for (Sequence sequence : part.apply(comparison)) {
                Map<String, Object> json = new LinkedHashMap<>();
                json.put("id", "sequence:" + sequence.id());
                json.put("scope", "process-lineage-observed-order");
                json.put("package", sequence.owner());
                json.put("phase", comparison.phase().id());
                json.put("comparison", indexes.getOrDefault(comparison, 0));
                json.put(
                        "behaviorIds",
                        sequence.behaviorIds().stream().map(JsonBehaviors::id).toList());
                sequences.add(json);
            }
        }
        return sequences;
    }

    private Map<String, Object> change(PackageChange change) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", change.name());
        json.put("from", orNull(change.from()));
        json.put("to", orNull(change.to()));
        json.put("status", change.status().id());
        change.skipReason().ifPresent(reason -> json.put("skipReason", reason.id()));
        change.failureReason().ifPresent(reason -> {
            json.put("failureReason", reason.id());
            json.put("retryable", reason.isRetryable());
        });
        json.put("detail", NoticeWording.details(change).raw());
        json.put("notices", NoticeJson.write(change.details()));
        json.put("cached", change.cached());
        change.location().ifPresent(location -> json.put("location", location(location)));
        json.putAll(object("dependencyPath", change.dependencyPath(), "development", change.development()));
        receipts.counted(change).ifPresent(receipt -> json.putAll(JsonCode.counts(receipt)));
        return json;
    }

    private List<String> observed() {
        List<String> sentences = new ArrayList<>();
        Overview.observed(report).forEach((setting, lines) -> {
            sentences.add(setting.raw());
            lines.forEach(line -> sentences.add(line.raw()));
        });
        return sentences;
    }
}
