package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.cache.ObservationCache;
import dev.behaviorlock.engine.policy.Experiments;
import dev.behaviorlock.evidence.StoredProfile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;

/** The way of a workload past the gate: it is planned, looked for in the cache, run and stored. */
record AdmittedWorkload(
        Engine engine, Workload workload, Capture declared, ObservationCache cache, ProgressListener progress) {
    Observed observe() {
        if (engine.policy().mode() == Mode.STATIC) {
            tell(ProgressEvent.Kind.INSPECTING, "inspecting " + declared.subject());
            return withoutRun(declared, cache.begin(declared, ""));
        }
        // A cached observation needs no probe, unless the probe finds another toolchain than was expected.
        Capture expected = plan(engine.expectedToolchain());
        return reused(expected).orElseGet(() -> {
            Toolchain probed = engine.toolchain();
            if (expected.toolchain().equals(Optional.of(probed))) {
                return runAndStore(expected);
            }
            Capture planned = plan(probed);
            return reused(planned).orElseGet(() -> runAndStore(planned));
        });
    }

    /** Returns the facts that are fixed before a run. Equal ones make an observation reusable. */
    private Capture plan(Toolchain toolchain) {
        return declared.toBuilder()
                .provenance(Provenance.ISOLATED)
                .network(engine.policy().sinkhole() ? "sinkhole" : "none")
                .putAllExperiment(Experiments.digests(engine.policy(), declared.phase()))
                .toolchain(toolchain)
                .limits(workload.limits(engine.policy().limits()))
                .build();
    }

    private Optional<Observed> reused(Capture planned) {
        return cache.find(planned, workload.variant()).map(found -> {
            tell(ProgressEvent.Kind.REUSED, "verified an earlier observation of " + label());
            return new Observed(found.stored(), found.profileFile(), true, null);
        });
    }

    private Observed runAndStore(Capture planned) {
        Toolchain toolchain = planned.toolchain().orElseThrow();
        tell(ProgressEvent.Kind.OBSERVING, "observing " + label() + " with " + toolchain.backend());
        List<PlannedStep> steps = workload.steps(toolchain);
        Path file = cache.begin(planned, workload.variant());
        Observed observed = steps.isEmpty() ? withoutRun(planned, file) : run(planned, steps, file);
        if (observed.profile().isComplete() && workload.isReusable()) {
            cache.publish(file);
        }
        return observed;
    }

    private Observed run(Capture planned, List<PlannedStep> steps, Path file) {
        workload.instrumentation()
                .forEach(helpers -> helpers.requireSupported(planned.toolchain().orElseThrow()));
        IntConsumer stepsEnded = done -> progress.event(event(ProgressEvent.Kind.STAGE)
                .stage(declared.phase().id())
                .count(done, steps.size())
                .build());
        stepsEnded.accept(0);
        try (AtomicFile trace = AtomicFile.begin(file.resolveSibling("trace"))) {
            TracedRun.Outcome outcome;
            try (OutputStream sink = new BufferedOutputStream(Files.newOutputStream(trace.temporary()))) {
                outcome = new TracedRun(engine, workload, planned, steps)
                        .run(sink, Artifact.of(trace.temporary()), stepsEnded);
            } catch (IOException e) {
                throw FileException.of("write the trace for", file, e);
            }
            return new Observed(store(outcome.evidence(), file), file, false, outcome.result());
        }
    }

    private Observed withoutRun(Capture capture, Path file) {
        return new Observed(store(Evidence.builder().capture(capture).build(), file), file, false, null);
    }

    private StoredProfile store(Evidence ofRun, Path file) {
        Evidence planned = with(ofRun, workload.plannedArtifacts());
        return Engine.store().write(with(planned, workload.explain(planned)), file);
    }

    private static Evidence with(Evidence evidence, Map<String, Artifact> further) {
        return evidence.toBuilder().putAllArtifacts(further).build();
    }

    private void tell(ProgressEvent.Kind kind, String message) {
        progress.event(event(kind).message(message).build());
    }

    private ProgressEvent.Builder event(ProgressEvent.Kind kind) {
        return ProgressEvent.builder(kind)
                .about(declared.subject().name(), declared.subject().version())
                .phase(declared.phase());
    }

    private String label() {
        return declared.subject() + " (" + declared.phase() + ")";
    }
}
