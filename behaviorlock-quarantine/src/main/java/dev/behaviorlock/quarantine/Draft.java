package dev.behaviorlock.quarantine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.quarantine.StoredResult.AttachedFile;
import dev.behaviorlock.quarantine.StoredResult.AttachedProfile;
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
    private record RunRecord(
            String name,
            List<String> arguments,
            Map<String, Digest> scripts,
            String outcome,
            Optional<Integer> exitCode,
            Optional<String> signal,
            Digest stdout,
            Digest stderr,
            List<Denial> denials,
            EnforcementReport enforcement) {}

    private record Settings(Map<String, String> options, Bounds bounds, Limits limits, String fileAccess) {}

    final Binding.Builder binding = Binding.builder();
    final Map<String, Object> inputs = new LinkedHashMap<>();
    final List<Reason> reasons = new ArrayList<>();
    final Map<String, byte[]> attachments = new TreeMap<>();
    /** The stored profiles, by the side of the patch. */
    final Map<String, StoredProfile> profiles = new TreeMap<>();

    private final List<Object> runs = new ArrayList<>();
    private Outcome outcome = Outcome.builder().build();
    private Optional<Settings> settings = Optional.empty();
    private Optional<Toolchain> toolchain = Optional.empty();
    private @Nullable Report report;
    private ReviewLevel threshold = ReviewLevel.HIGH;

    void settings(Map<String, String> options, Bounds bounds, Limits limits) {
        settings = Optional.of(new Settings(options, bounds, limits, UntrustedFile.implementation()));
    }

    void addRun(String name, Toolchain toolchain, NodeProgram program, RunResult run) {
        this.toolchain = Optional.of(toolchain);
        Map<String, Digest> scripts = new TreeMap<>();
        program.scripts().forEach((file, text) -> scripts.put(file, Digest.of(text.getBytes(UTF_8))));
        Optional<StepResult> step = run.steps().stream().findFirst();
        runs.add(new RunRecord(
                name,
                program.arguments(),
                scripts,
                run.outcome().id(),
                step.flatMap(StepResult::exitCode),
                step.flatMap(StepResult::signal),
                Digest.of(run.stdout()),
                Digest.of(run.stderr()),
                run.denials(),
                run.enforcement()));
    }

    void report(Report report, ReviewLevel threshold) {
        this.report = report;
        this.threshold = threshold;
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
        Map<String, AttachedFile> artifacts = new TreeMap<>();
        attachments.forEach((name, content) -> artifacts.put(name, new AttachedFile(content)));
        Map<String, AttachedProfile> storedProfiles = new TreeMap<>();
        profiles.forEach((side, stored) -> storedProfiles.put(side, new AttachedProfile(stored)));
        Binding bound = binding.build();
        return Json.write(new StoredResult(
                StoredResult.SCHEMA,
                bound.operation().orElseThrow(),
                Outcome.builder().reasons(reasons).build().status(),
                reasons.stream()
                        .sorted(Comparator.comparing(Reason::status).reversed())
                        .toList(),
                outcome.summary(),
                bound.repository(),
                bound.base(),
                bound.head(),
                bound.patch().map(Digest::hex),
                bound.file().map(Digest::hex),
                inputs,
                outcome.details(),
                report().map(this::rendered),
                settings.map(Settings::options),
                settings.map(Settings::bounds),
                settings.map(Settings::limits),
                settings.map(any -> "none"),
                settings.map(Settings::fileAccess),
                report().map(any -> threshold.id()),
                toolchain,
                runs,
                artifacts,
                storedProfiles));
    }

    private Object rendered(Report shown) {
        String text = ReportFormat.JSON.render(
                shown, RenderOptions.builder().threshold(threshold).build());
        return Json.read(text.getBytes(UTF_8), "the report");
    }
}
