package dev.behaviorlock.quarantine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.quarantine.file.UntrustedFile;
import dev.behaviorlock.quarantine.operation.Bounds;
import dev.behaviorlock.quarantine.operation.NodeProgram;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Reason;
import dev.behaviorlock.report.RenderOptions;
import dev.behaviorlock.report.ReportFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A result as it grows, so that one that ends early still says what was established until then. */
final class Draft {
    static final String SCHEMA = "behaviorlock.quarantine-result/1";

    final Binding.Builder binding = Binding.builder();
    final Map<String, Object> inputs = new LinkedHashMap<>();
    final List<Reason> reasons = new ArrayList<>();
    final Map<String, byte[]> attachments = new TreeMap<>();
    /** The stored profiles, by the side of the patch. */
    final Map<String, StoredProfile> profiles = new TreeMap<>();

    private final Map<String, Object> settings = new LinkedHashMap<>();
    private final List<Map<String, Object>> runs = new ArrayList<>();
    private Outcome outcome = Outcome.builder().build();
    private @Nullable Toolchain toolchain;
    private @Nullable Report report;
    private ReviewLevel threshold = ReviewLevel.HIGH;

    void settings(Map<String, String> options, Bounds bounds, Limits limits) {
        settings.put("options", options);
        settings.put(
                "bounds",
                Json.object(
                        "patchBytes", bounds.patchBytes(),
                        "patchFiles", bounds.patchFiles(),
                        "treeFiles", bounds.treeFiles(),
                        "fileBytes", bounds.fileBytes(),
                        "treeBytes", bounds.treeBytes()));
        settings.put("limits", limits);
        settings.put("network", "none");
        settings.put("fileAccess", UntrustedFile.implementation());
    }

    void addRun(String name, Toolchain toolchain, NodeProgram program, RunResult run) {
        this.toolchain = toolchain;
        Map<String, String> scripts = new TreeMap<>();
        program.scripts()
                .forEach((file, text) ->
                        scripts.put(file, Digest.of(text.getBytes(UTF_8)).toString()));
        Optional<StepResult> step = run.steps().stream().findFirst();
        runs.add(Json.object(
                "name", name,
                "arguments", program.arguments(),
                "scripts", scripts,
                "outcome", run.outcome().id(),
                "exitCode", step.flatMap(StepResult::exitCode),
                "signal", step.flatMap(StepResult::signal),
                "stdout", Digest.of(run.stdout()).toString(),
                "stderr", Digest.of(run.stderr()).toString(),
                "denials", run.denials(),
                "enforcement", run.enforcement()));
    }

    void report(Report report, ReviewLevel threshold) {
        this.report = report;
        this.threshold = threshold;
        settings.put("failOn", threshold.id());
    }

    Optional<Report> report() {
        return Optional.ofNullable(report);
    }

    void outcome(Outcome outcome) {
        this.outcome = outcome;
        reasons.addAll(outcome.reasons());
    }

    /** Returns the document, which names the files beside it. */
    byte[] document() {
        Map<String, Object> artifacts = new TreeMap<>();
        attachments.forEach((name, content) -> artifacts.put(name, ResultFiles.describe(content)));
        Map<String, Object> storedProfiles = new TreeMap<>();
        profiles.forEach((side, stored) -> storedProfiles.put(side, ResultFiles.describe(stored)));
        List<Reason> worstFirst = reasons.stream()
                .sorted(Comparator.comparing(Reason::status).reversed())
                .toList();
        Binding bound = binding.build();
        Map<String, Object> document = new LinkedHashMap<>(Json.object(
                "schema", SCHEMA,
                "operation", bound.operation(),
                "status", Outcome.builder().reasons(reasons).build().status().id(),
                "reasons",
                        worstFirst.stream()
                                .map(reason -> Json.object(
                                        "code",
                                        reason.code(),
                                        "status",
                                        reason.status().id(),
                                        "message",
                                        reason.message()))
                                .toList(),
                "summary", outcome.summary(),
                "repository", bound.repository(),
                "base", bound.base(),
                "head", bound.head(),
                "patchSha256", bound.patch().map(Digest::hex),
                "fileSha256", bound.file().map(Digest::hex),
                "inputs", inputs,
                "details", outcome.details(),
                "report", report().map(this::rendered)));
        document.putAll(settings);
        document.putAll(Json.object(
                "toolchain", toolchain,
                "runs", runs,
                "artifacts", artifacts,
                "profiles", storedProfiles));
        return Json.write(document);
    }

    private Object rendered(Report shown) {
        String text = ReportFormat.JSON.render(
                shown, RenderOptions.builder().threshold(threshold).build());
        return Json.read(text.getBytes(UTF_8), "the report");
    }
}
