package dev.behaviorlock.quarantine.builtin;

import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.quarantine.operation.NodeProgram;
import dev.behaviorlock.quarantine.operation.Observation;
import dev.behaviorlock.quarantine.operation.OperationContext;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Node's test runner with fixed arguments, traced before and after a patch. */
final class NodeTestRun extends BuiltIn {
    private static final String GUARD = "test-guard.cjs";
    private static final String REPORTER = "test-reporter.cjs";

    NodeTestRun() {
        super(
                "node-test/v1",
                Needs.PATCH,
                analysisLimits()
                        .wallTime(Duration.ofMinutes(10))
                        .cpuTime(Duration.ofMinutes(10))
                        .processes(256)
                        .descriptors(1024)
                        .fileBytes(256L << 20));
    }

    @Override
    public Outcome run(OperationContext context) {
        String nonce = UUID.randomUUID().toString();
        Observation runs = context.observe(NodeProgram.builder()
                .scripts(scripts(GUARD, REPORTER))
                .arguments(List.of(
                        "--test",
                        "--test-concurrency=1",
                        "--require=" + NodeProgram.DIRECTORY + "/" + GUARD,
                        "--test-reporter=" + NodeProgram.DIRECTORY + "/" + REPORTER))
                .environment(Map.of("BEHAVIORLOCK_RUN", nonce))
                .build());
        TestLog base = log(runs.base(), nonce);
        TestLog patched = log(runs.patched(), nonce);
        Set<TestLog.Test> lost = new LinkedHashSet<>(base.passed());
        lost.removeAll(new HashSet<>(patched.passed()));
        List<Reason> reasons = new ArrayList<>();
        // A run that a limit ended is blocked already, and its report is cut at some byte.
        if (runs.patched().outcome() == RunOutcome.COMPLETED) {
            reasons.addAll(patched.problems());
            if (reasons.isEmpty()) {
                reasons.addAll(losses(base, patched, lost, context.changedPaths()));
            }
        }
        return Outcome.builder()
                .reasons(reasons)
                .summary(patched.passed().size() + " test(s) passed after the patch, and "
                        + base.passed().size() + " before it; "
                        + runs.report().added().size() + " behavior(s) added")
                .details(Json.object(
                        "base", base.details(),
                        "patched", patched.details(),
                        "noLongerPassing",
                                listed(lost).stream()
                                        .map(TestLog.Test::toString)
                                        .toList()))
                .build();
    }

    private static TestLog log(RunResult run, String nonce) {
        return new TestLog(run.steps().stream().findFirst(), run.stdout(), nonce);
    }

    /** A patch can also pass by making tests disappear. */
    private static List<Reason> losses(TestLog base, TestLog patched, Set<TestLog.Test> lost, Set<String> changed) {
        if (patched.passed().isEmpty()
                && (patched.plainFiles().isEmpty() || !base.passed().isEmpty())) {
            return List.of(Reason.failed("no-tests", "no test passed; Node looks for them in test/ and in *.test.js"));
        }
        Optional<String> silenced = lost.stream()
                .map(TestLog.Test::file)
                .filter(file -> patched.plainFiles().contains(file) && !changed.contains(file))
                .findFirst();
        if (silenced.isPresent()) {
            return List.of(Reason.failed(
                    "tests-incomplete",
                    "'" + silenced.get() + "' is unchanged, yet declares none of its tests any more"));
        }
        return lost.isEmpty()
                ? List.of()
                : List.of(Reason.notice(
                        "tests-removed",
                        lost.size() + " test(s) that passed before the patch are gone, renamed or skipped, first '"
                                + lost.iterator().next() + "'"));
    }
}
