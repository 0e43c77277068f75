package dev.behaviorlock.report;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.release.ProductVersion;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.common.json.NoticeJson;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The report for programs, as {@code docs/schemas/report.schema.json} describes it. It keeps every field name of schema
 * 3.0.0. A field that a later 3.x added is optional here, so that every report since 3.1.0 is read by these records.
 *
 * @param notes {@code notices} in words
 */
record ReportJson(
        String schemaVersion,
        String kind,
        ToolJson tool,
        String title,
        Optional<Notice> titleNotice,
        String phase,
        @JsonField(nullIfEmpty = true) Optional<String> backend,
        Object baseline,
        Object candidate,
        @JsonField(nullIfEmpty = true) Optional<Digest> baselineDigest,
        @JsonField(nullIfEmpty = true) Optional<Digest> candidateDigest,
        SummaryJson summary,
        List<FindingJson> added,
        List<BehaviorJson> removed,
        List<FindingJson> unchanged,
        List<SequenceJson> addedSequences,
        List<SequenceJson> removedSequences,
        List<PackageChangeJson> packages,
        @JsonField(omitIfEmpty = true) List<Publication> publications,
        List<ComparisonJson> comparisons,
        List<String> observed,
        List<String> limitations,
        List<String> notes,
        Optional<List<Notice>> notices,
        Optional<String> acceptCommand,
        @JsonField(omitIfEmpty = true) List<String> unreviewedLockfiles) {
    private static final String KIND = "npm.observation.diff";
    private static final String SCHEMA_VERSION = "3.3.0";

    record ToolJson(String name, String version) {}

    static ReportJson of(Report report) {
        List<BehaviorJson> removed = new ArrayList<>();
        List<SequenceJson> addedSequences = new ArrayList<>();
        List<SequenceJson> removedSequences = new ArrayList<>();
        for (int i = 0; i < report.comparisons().size(); i++) {
            int index = i;
            Comparison one = report.comparisons().get(i);
            Map<Long, Long> parents = BehaviorJson.parents(one.baseline().orElse(one.candidate()));
            one.removed()
                    .forEach(old -> removed.add(BehaviorJson.of(old, Optional.empty(), one.phase(), index, parents)));
            one.addedSequences().forEach(acts -> addedSequences.add(SequenceJson.of(acts, one.phase(), index)));
            one.removedSequences().forEach(acts -> removedSequences.add(SequenceJson.of(acts, one.phase(), index)));
        }
        List<Phase> phases = ReportOverview.phases(report);
        List<Comparison> ofSubject = ReportOverview.ofSubject(report);
        List<Comparison> named = ofSubject.isEmpty() ? report.comparisons() : ofSubject;
        List<Profile> baselines =
                named.stream().flatMap(one -> one.baseline().stream()).toList();
        List<Profile> candidates = named.stream().map(Comparison::candidate).toList();
        ReceiptSummaries receipts = new ReceiptSummaries(report);
        return new ReportJson(
                SCHEMA_VERSION,
                KIND,
                new ToolJson("behaviorlock", ProductVersion.version()),
                ReportOverview.title(report).raw(),
                report.title(),
                phases.isEmpty() ? "none" : phases.size() == 1 ? phases.get(0).id() : "all",
                Stream.concat(candidates.stream(), baselines.stream())
                        .flatMap(profile -> ReportOverview.backend(profile.capture()).stream())
                        .findFirst(),
                soleSubject(report, baselines),
                soleSubject(report, candidates),
                digest(baselines),
                digest(candidates),
                SummaryJson.of(report, receipts),
                findings(report, Comparison::added),
                removed,
                findings(report, Comparison::unchanged),
                addedSequences,
                removedSequences,
                report.packages().stream()
                        .map(change -> PackageChangeJson.of(change, receipts.counted(change)))
                        .toList(),
                report.publications(),
                report.comparisons().stream().map(ComparisonJson::of).toList(),
                ReportOverview.observed(report).entrySet().stream()
                        .flatMap(setting -> Stream.concat(Stream.of(setting.getKey()), setting.getValue().stream()))
                        .map(Phrase::raw)
                        .toList(),
                LimitationList.all(report).stream().map(Phrase::raw).toList(),
                NoticeWording.texts(report.notes()),
                Optional.of(report.notes()),
                report.acceptCommand(),
                report.unreviewedLockfiles());
    }

    /** Returns some findings of all comparisons, highest level first. */
    private static List<FindingJson> findings(Report report, Function<Comparison, List<Finding>> part) {
        List<FindingJson> findings = new ArrayList<>();
        for (int i = 0; i < report.comparisons().size(); i++) {
            Comparison comparison = report.comparisons().get(i);
            Map<Long, Long> parents = BehaviorJson.parents(comparison.candidate());
            for (Finding finding : part.apply(comparison)) {
                findings.add(FindingJson.of(new ReportedFinding(finding, comparison), report, i, parents));
            }
        }
        findings.sort(Comparator.comparing(FindingJson::reviewLevel).reversed());
        return findings;
    }

    /** Schema 3.0.0 has a subject for each side. Where there is none or many, its fields are null. */
    private static Object soleSubject(Report report, List<Profile> profiles) {
        if (!ReportOverview.ofSubject(report).isEmpty() && !profiles.isEmpty()) {
            return ProfileJson.SubjectJson.of(profiles.get(0).subject());
        }
        Map<String, Object> none = Json.object("ecosystem", "npm");
        List.of("name", "version", "purl").forEach(field -> none.put(field, Optional.empty()));
        return none;
    }

    private static Optional<Digest> digest(List<Profile> profiles) {
        List<String> digests = profiles.stream()
                .map(profile -> profile.stableDigest().toString())
                .sorted()
                .toList();
        return digests.size() > 1
                ? Optional.of(Sha256.ofFields(digests))
                : digests.stream().map(Digest::parse).findFirst();
    }

    /** Reads a report. It ignores fields that it does not know, since a later 3.x may add some. */
    static Report read(JsonValue json) {
        JsonValue version = json.get("schemaVersion");
        if (!json.get("kind").asString().equals(KIND)) {
            throw json.get("kind").error("is " + json.get("kind") + ", so this is no report");
        }
        if (!version.asString().matches("3\\.[1-9][0-9]*\\.[0-9]+")) {
            throw version.error("is " + version + ", and only 3.1.0 and later versions of 3 are read");
        }
        try {
            return json.toIgnoringUnknown(ReportJson.class).toReport();
        } catch (IllegalArgumentException e) {
            throw json.error("contradicts itself: " + e.getMessage());
        }
    }

    private Report toReport() {
        Function<FindingJson, Integer> ofFinding = one ->
                index(one.comparison(), Optional.of(one.phase()), one.behavior().owner());
        Function<BehaviorJson, Integer> ofBehavior = one -> index(one.comparison(), one.phase(), one.owner());
        Function<SequenceJson, Integer> ofSequence =
                one -> index(one.comparison(), Optional.of(one.phase()), one.owner());
        List<Comparison.Builder> all =
                comparisons.stream().map(ComparisonJson::toBuilder).toList();
        distribute("added", added, ofFinding, (i, one) -> all.get(i).addAdded(one.toFinding()));
        distribute("removed", removed, ofBehavior, (i, one) -> all.get(i).addRemoved(one.toBehavior()));
        distribute("unchanged", unchanged, ofFinding, (i, one) -> all.get(i).addUnchanged(one.toFinding()));
        distribute(
                "addedSequences",
                addedSequences,
                ofSequence,
                (i, one) -> all.get(i).addAddedSequences(one.toSequence()));
        distribute(
                "removedSequences",
                removedSequences,
                ofSequence,
                (i, one) -> all.get(i).addRemovedSequences(one.toSequence()));
        Report report = new Report(
                titleNotice,
                all.stream()
                        .map(each -> ComparisonJson.withBehaviors(each.build()))
                        .toList(),
                packages.stream().map(PackageChangeJson::toChange).toList(),
                publications,
                NoticeJson.orSentences(notices, notes),
                acceptCommand,
                unreviewedLockfiles);
        // A gate may decide by these objects, so they must not be quieter than the report says that it is.
        if (report.isComplete() != summary.complete()
                || summary.verdict().orElse(report.verdict()) != report.verdict()
                || report.highestReviewLevel() != summary.highestReviewLevel()) {
            throw new IllegalArgumentException("summary disagrees with the rest of the report");
        }
        boolean titleIsOnlyWords =
                titleNotice.isEmpty() && !ReportOverview.title(report).raw().equals(title);
        return titleIsOnlyWords
                ? report.toBuilder().title(NoticeKind.TEXT.of(title)).build()
                : report;
    }

    /** Hands each item of one of the report's lists to its comparison. */
    private <J> void distribute(String name, List<J> items, Function<J, Integer> index, BiConsumer<Integer, J> add) {
        for (int i = 0; i < items.size(); i++) {
            int at = index.apply(items.get(i));
            if (at < 0 || at >= comparisons.size()) {
                throw new IllegalArgumentException(name + "[" + i + "].comparison names no comparison");
            }
            add.accept(at, items.get(i));
        }
    }

    /** Schema 3.1.0 gives an index only for findings, so anything else goes to its package's comparison in that phase. */
    private int index(Optional<Integer> given, Optional<Phase> inPhase, String owner) {
        return given.orElseGet(() -> IntStream.range(0, comparisons.size())
                .boxed()
                .filter(i -> inPhase.equals(Optional.of(comparisons.get(i).phase())))
                .max(Comparator.comparing(i ->
                        owner.equals(comparisons.get(i).candidate().subject().name())))
                .orElse(-1));
    }
}
