package dev.behaviorlock.quarantine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.quarantine.StoredResult.AttachedFile;
import dev.behaviorlock.quarantine.StoredResult.AttachedProfile;
import dev.behaviorlock.quarantine.operation.NodeProgram;
import dev.behaviorlock.quarantine.operation.Reason;
import dev.behaviorlock.quarantine.operation.Status;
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
final class PendingResult {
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

    final StoredResult.Builder stored =
            new StoredResult.Builder().schema(StoredResult.SCHEMA).summary("").details(Map.of());
    final Map<String, Object> inputs = new LinkedHashMap<>();
    final List<Reason> reasons = new ArrayList<>();
    final Map<String, byte[]> attachments = new TreeMap<>();

    /** The stored profiles, by the side of the patch. */
    final Map<String, StoredProfile> profiles = new TreeMap<>();

    private @Nullable Report report;

    void addRun(String name, Toolchain toolchain, NodeProgram program, RunResult run) {

        Map<String, Digest> scripts = new TreeMap<>();
        program.scripts().forEach((file, text) -> scripts.put(file, Digest.of(text.getBytes(UTF_8))));
        Optional<StepResult> step = run.steps().stream().findFirst();
        stored.toolchain(toolchain)
                .addRuns(new RunRecord(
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
        String json = ReportFormat.JSON.render(
                report, RenderOptions.builder().threshold(threshold).build());
        stored.report(Json.read(json.getBytes(UTF_8), "the report")).failOn(threshold.id());
    }

    /** Returns the result, which names the files beside it. */
    Result finish() {
        attachments.forEach((name, content) -> stored.putArtifacts(name, new AttachedFile(content)));
        profiles.forEach((side, profile) -> stored.putProfiles(side, new AttachedProfile(profile)));
        reasons.sort(Comparator.comparing(Reason::status).reversed());
        stored.inputs(inputs)
                .reasons(reasons)
                .status(reasons.isEmpty() ? Status.PASSED : reasons.get(0).status());
        return new Result(Json.write(stored.build()), "the result", report);
    }
}
