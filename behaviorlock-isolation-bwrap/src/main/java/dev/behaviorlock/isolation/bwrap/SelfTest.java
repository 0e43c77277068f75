package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.isolation.support.Scripts;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The probe's workload, which tries the guards from inside. */
final class SelfTest {
    private static final List<String> TRAPPED = List.of("filter", "namespace", "process");

    private SelfTest() {}

    static RunRequest request(Host host) {
        String program = Scripts.program(host.architecture(), SelfTest.class.getResourceAsStream("self-test.pl"));
        String perl = host.perl().toString();
        Limits limits = Limits.builder().build();
        List<Step> steps = new ArrayList<>();
        for (String attempt : TRAPPED) {
            steps.add(step(perl, "-e", program, attempt));
        }
        steps.add(step(
                perl,
                "-e",
                program,
                "rest",
                String.valueOf(limits.fileBytes()),
                String.valueOf(limits.processes()),
                String.valueOf(limits.descriptors())));
        if (!host.node().mounts().isEmpty()) {
            host.node().tools().entrySet().stream()
                    .filter(tool -> tool.getKey().equals("node"))
                    .forEach(node -> steps.add(step(node.getValue().path(), "--eval", "0")));
        }
        return RunRequest.builder()
                .steps(steps)
                .traceSink(OutputStream.nullOutputStream())
                .build();
    }

    private static Step step(String... command) {
        return Step.builder().command(List.of(command)).directory("/").build();
    }

    static void check(RunResult result) throws Unusable {
        String printed = new String(result.stderr(), StandardCharsets.UTF_8).strip();
        if (result.outcome() != RunOutcome.COMPLETED) {
            throw new Unusable("the probe did not complete: " + result.detail(), Remedies.DOCKER);
        }
        List<StepResult> steps = result.steps();
        for (StepResult step : steps.subList(TRAPPED.size(), steps.size())) {
            if (!step.exitCode().equals(Optional.of(0))) {
                throw new Unusable(
                        "Perl or Node does not start in the sandbox: " + printed,
                        "use one whose libraries lie in /usr or beside it, or " + Remedies.DOCKER);
            }
        }
        for (int at = 0; at < TRAPPED.size(); at++) {
            Verification.require(
                    steps.get(at).signal().equals(Optional.of("SIGSYS")), "it could make a " + TRAPPED.get(at));
        }
        String worked = new String(result.stdout(), StandardCharsets.UTF_8).strip();
        Verification.require(worked.isEmpty(), worked.replace("\n", "; "));
    }
}
