package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.OutputFile;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.engine.Driver;
import dev.behaviorlock.engine.decoy.Decoys;
import dev.behaviorlock.engine.sinkhole.Sinkhole;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Turns a workload into one traced request with decoys, and that request's result into evidence. */
final class TracedRun {

    /** Only a run that leaves a process behind waits. A traced Node on a busy machine needs seconds to begin. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private static final Map<String, String> ENVIRONMENT = Map.ofEntries(
            Map.entry("HOME", Workload.HOME),
            Map.entry("USER", "runner"),
            Map.entry("LANG", "C.UTF-8"),
            // Without it Node reads the whole time zone database, which under the tracer makes scripts miss deadlines.
            Map.entry("TZ", "UTC"),
            // Python would try to write beside node-gyp's own files, depending on how the host's npm was installed.
            Map.entry("PYTHONDONTWRITEBYTECODE", "1"),
            // Payloads wait for these two.
            Map.entry("CI", "true"),
            // Outside CI, npm's check for its own updates would be taken for an act of the package that starts it.
            Map.entry("npm_config_update_notifier", "false"),
            Map.entry("GITHUB_ACTIONS", "true"));

    private final Engine engine;
    private final Workload workload;
    private final Capture planned;
    private final List<PlannedStep> steps;
    private final Decoys decoys;

    /** The evidence of a run, beside the backend's own account of it. */
    record Outcome(Evidence evidence, RunResult result) {}

    TracedRun(Engine engine, Workload workload, Capture planned, List<PlannedStep> steps) {
        this.decoys = new Decoys(Workload.HOME, Workload.WORK, engine.policy().decoys());
        this.engine = engine;
        this.workload = workload;
        this.planned = planned;
        this.steps = steps;
        workload.furtherDecoys().forEach((id, shape) -> decoys.plant(id, shape, Workload.SUPPORT + "/decoys/" + id));
        decoys.plantOrdinaryFiles(Workload.HOME);
        if (!workload.bringsProject()) {
            decoys.plantOrdinaryFiles(Workload.WORK);
        }
    }

    Outcome run(OutputStream traceSink, Artifact trace, IntConsumer stepListener) {
        Map<String, String> sought = new HashMap<>(decoys.values());
        sought.putAll(workload.traceableValues());
        try (Sinkhole sinkhole = engine.policy().sinkhole() ? new Sinkhole(sought) : null) {
            RunRequest request = request(sinkhole)
                    .traceSink(traceSink)
                    .stepListener(stepListener)
                    .build();
            RunResult result = engine.run(request);
            Map<String, Artifact> artifacts = new HashMap<>(Map.of(Evidence.TRACE, trace));
            List<Notice> gaps = new ArrayList<>(planned.gaps());
            if (sinkhole != null) {
                artifacts.put(Evidence.GATEWAY_LOG, Artifact.of(sinkhole.finish()));
                if (sinkhole.dropped() > 0) {
                    gaps.add(NoticeKind.SINKHOLE_DROPPED_REQUESTS.of(sinkhole.dropped()));
                }
            }
            for (OutputFile returned : result.outputs()) {
                try {
                    var unused = Json.read(returned.content(), Driver.RESULT_FILE);
                    artifacts.put(Evidence.RESULT, Artifact.of(returned.content()));
                } catch (JsonException e) {
                    // The parser's message could quote a decoy.
                    gaps.add(NoticeKind.RESULT_NOT_JSON.of(Driver.RESULT_FILE));
                }
            }
            List<StepRecord> records = records(result, gaps);
            Capture capture = planned.toBuilder()
                    .enforcement(result.enforcement())
                    .outcome(result.outcome())
                    .outcomeDetail(engine.deadline()
                            .cause()
                            .filter(cause -> result.outcome() == RunOutcome.CANCELLED)
                            .orElse(result.detail()))
                    .symlinks(symlinks(request))
                    .steps(records)
                    .survivors(result.survivors())
                    .denials(result.denials())
                    .gaps(gaps)
                    .build();
            return new Outcome(new Evidence(capture, decoys.values(), artifacts), result);
        }
    }

    private RunRequest.Builder request(@Nullable Sinkhole sinkhole) {
        List<Input> inputs = new ArrayList<>(decoys.files());

        Map<String, String> common = new HashMap<>(decoys.variables());
        common.putAll(ENVIRONMENT);
        for (Instrumentation helpers : workload.instrumentation()) {
            inputs.addAll(helpers.inputs());
            common.putAll(helpers.environment());
        }
        Capabilities.Builder granted = Capabilities.restricted();
        if (sinkhole != null) {
            inputs.addAll(sinkhole.certificates(Workload.SUPPORT));
            common.putAll(Sinkhole.trust(Workload.SUPPORT));
            granted = Capabilities.application()
                    .destination(Destination.tcp(Destination.ANY_HOST, Destination.ANY_PORT))
                    .destination(Destination.udp(Destination.ANY_HOST, Destination.ANY_PORT));
        }
        inputs.addAll(workload.inputs(planned.toolchain().orElseThrow()));
        List<Step> commands =
                steps.stream().map(step -> withEnvironment(step.step(), common)).toList();
        commands.stream().flatMap(step -> step.environment().keySet().stream()).forEach(granted::variable);
        List.of(Workload.WORK, Workload.HOME, Workload.SUPPORT, "/tmp").forEach(granted::scratch);
        workload.grant(granted);
        Duration spare = planned.limits().orElseThrow().wallTime().dividedBy(4);
        return RunRequest.builder()
                .grace(spare.compareTo(GRACE) < 0 ? spare : GRACE)
                .steps(commands)
                .inputs(inputs)
                .outputs(
                        workload.returnsResult()
                                ? Map.of(Driver.RESULT_FILE, (long) Driver.MAX_RESULT_BYTES)
                                : Map.of())
                .capabilities(granted.processCreation()
                        .limits(planned.limits().orElseThrow())
                        .build())
                .gateway(sinkhole);
    }

    private static Step withEnvironment(Step step, Map<String, String> common) {
        return step.toBuilder()
                .environment(common)
                .putAllEnvironment(step.environment())
                .build();
    }

    private Map<String, String> symlinks(RunRequest request) {
        Map<String, String> links = new HashMap<>(workload.symlinks());
        for (Input input : request.inputs()) {
            if (input.kind() == Input.Kind.SYMLINK) {
                links.put(input.path(), new String(input.content(), StandardCharsets.UTF_8));
            }
        }
        return links;
    }

    private List<StepRecord> records(RunResult result, List<Notice> gaps) {
        List<StepRecord> records = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            PlannedStep step = steps.get(i);
            StepRecord.Builder record = StepRecord.builder()
                    .owner(step.owner())
                    .script(step.script())
                    .text(step.text())
                    .directory(step.step().directory())
                    .observed(step.observed());
            if (i < result.steps().size()) {
                StepResult ended = result.steps().get(i);
                record.rootPid(ended.rootPid())
                        .startLine(ended.startLine())
                        .exitCode(ended.exitCode())
                        .signal(ended.signal());
                if (step.mayBeIdle() && ended.exitCode().equals(Optional.of(PlannedStep.IDLE))) {
                    record.idle(true).exitCode(0);
                } else if (!ended.exitCode().equals(Optional.of(0))) {
                    record.errorOutput(ErrorOutput.endOf(result, i, decoys.values()));
                }
                ended.exitCode().map(step.gapByExitCode()::get).ifPresent(gaps::add);
            }
            records.add(record.build());
        }
        return records;
    }
}
