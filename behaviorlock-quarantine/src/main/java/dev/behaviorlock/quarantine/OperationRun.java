package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.cache.ObservationCache;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.quarantine.operation.NodeProgram;
import dev.behaviorlock.quarantine.operation.Observation;
import dev.behaviorlock.quarantine.operation.Operation;
import dev.behaviorlock.quarantine.operation.OperationContext;
import dev.behaviorlock.quarantine.operation.OperationException;
import dev.behaviorlock.quarantine.operation.Reason;
import dev.behaviorlock.quarantine.source.SourceTree;
import dev.behaviorlock.quarantine.source.StagedTree;
import dev.behaviorlock.report.NoticeWording;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;

/** One operation's way to the engine. Whatever runs is recorded in the pending result, whether or not the operation says so. */
record OperationRun(
        Engine engine,
        ProgressListener listener,
        Operation operation,
        Request request,
        Limits limits,
        ExactInput input,
        StagedTree patched,
        Workspace workspace,
        PendingResult pending)
        implements OperationContext {
    private static final String BASE = "base";
    static final String PATCHED = "patched";

    private record StagedFiles(int count, long bytes, Digest manifest) {}

    @Override
    public Map<String, String> options() {
        return request.options();
    }

    @Override
    public SortedMap<String, Digest> files() {
        return patched.files();
    }

    @Override
    public Set<String> executables() {
        return patched.executables();
    }

    @Override
    public Set<String> changedPaths() {
        return new TreeSet<>(input.base().differences(input.patched()));
    }

    @Override
    public RunResult run(NodeProgram program) {
        Toolchain toolchain = engine.toolchain();
        announce("running " + operation.id() + " on " + toolchain.backend());
        RunResult run =
                engine.run(new ProgramWorkload(operation.id(), PATCHED, patched, program, limits).untraced(toolchain));
        pending.addRun("analysis", toolchain, program, run);
        if (run.outcome() != RunOutcome.COMPLETED) {
            throw OperationException.blocked(
                    FailureReasons.code(run), operation.id() + " did not finish: " + run.detail());
        }
        return run;
    }

    @Override
    public Observation observe(NodeProgram program) {
        if (!pending.profiles.isEmpty()) {
            throw new IllegalStateException("an operation observes once");
        }
        // The gate would derive an empty profile in static mode, and that must not look like a run.
        if (engine.policy().mode() == Mode.STATIC) {
            throw OperationException.blocked(
                    "policy", "the policy's mode is static, so nothing may run; use the mode isolated");
        }
        Observed before = observe(BASE, stage(BASE, input.base(), operation, workspace, pending), program);
        Observed after = observe(PATCHED, patched, program);
        // Without a patch the two trees are one, and comparing them would hide all that it does.
        boolean isPatched = request.patch().isPresent();
        Report report = Report.of(
                new ProfileComparer(engine.policy()).compare(isPatched ? before.stored() : null, after.stored()));
        ReviewLevel threshold = engine.policy().threshold();
        pending.report(report, threshold);
        if (report.highestReviewLevel().reaches(threshold)) {
            Finding first = report.added().stream()
                    .filter(finding -> finding.waiver().isEmpty())
                    .findFirst()
                    .orElseThrow();
            pending.reasons.add(Reason.failed(
                    "behavior-added",
                    (isPatched ? "the patched tree began doing" : "the tree did") + " what needs a review, first "
                            + first.ruleId() + " (" + first.reason() + "): "
                            + first.behavior().target()));
        }
        return new Observation(Objects.requireNonNull(before.result()), Objects.requireNonNull(after.result()), report);
    }

    private Observed observe(String side, StagedTree tree, NodeProgram program) {
        Toolchain toolchain = engine.toolchain();
        announce("running " + operation.id() + " on the " + side + " tree, on " + toolchain.backend());
        // A run's output is part of the result, so none is reused. The files go with the workspace.
        ObservationCache files = new ObservationCache(workspace.directory(), false);
        Observed observed = engine.observe(
                new ProgramWorkload(operation.id(), side, tree, program, limits), null, files, sentence -> {});
        RunResult run = Objects.requireNonNull(observed.result());
        pending.addRun(side, toolchain, program, run);
        pending.profiles.put(side, observed.stored());
        attach(side + "-stdout", run.stdout());
        attach(side + "-stderr", run.stderr());
        Profile profile = observed.stored().profile();
        if (!profile.isComplete()) {
            String cause = run.detail().isEmpty()
                    ? String.join(" ", NoticeWording.texts(profile.coverage().gaps()))
                    : run.detail();
            // The patched side comes first, since that is the one that a reader asks about.
            pending.reasons.add(
                    0,
                    Reason.blocked(
                            FailureReasons.code(run), "the run on the " + side + " tree is incomplete: " + cause));
        }
        return observed;
    }

    @Override
    public void attach(String name, byte[] content) {
        if (!ResultFiles.NAME.matcher(name).matches()
                || pending.attachments.putIfAbsent(name, content.clone()) != null) {
            throw new IllegalArgumentException(
                    "the artifact '" + name + "' exists, or does not match " + ResultFiles.NAME);
        }
    }

    private void announce(String run) {
        listener.event(
                ProgressEvent.builder(ProgressEvent.Kind.OBSERVING).message(run).build());
    }

    /** Writes one side's tree into the workspace, and records what it holds. */
    static StagedTree stage(
            String side, SourceTree tree, Operation operation, Workspace workspace, PendingResult pending) {
        try {
            StagedTree staged = StagedTree.write(tree, workspace.directory().resolve(side), operation.bounds());
            pending.inputs.put(side + "Files", new StagedFiles(staged.files().size(), staged.bytes(), staged.digest()));
            return staged;
        } catch (IOException e) {
            throw OperationException.blocked("host-failure", "cannot write the tree to a temporary directory: " + e);
        }
    }
}
