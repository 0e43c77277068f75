package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.isolation.support.GuardTrial;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The probe's workload, which tries the guards from inside. */
final class SelfTest {
    private SelfTest() {}

    static RunRequest request(HostSetup host) {
        Tool node = host.node().mounts().isEmpty() ? null : host.node().tools().get("node");
        List<List<String>> further = node == null ? List.of() : List.of(List.of(node.path(), "--eval", "0"));
        return GuardTrial.request(host.architecture(), host.perl().toString(), false, further);
    }

    static void check(RunResult result) throws Unusable {
        String printed = new String(result.stderr(), StandardCharsets.UTF_8).strip();
        if (result.outcome() != RunOutcome.COMPLETED) {
            throw new Unusable("the probe did not complete: " + result.detail(), Remedies.DOCKER);
        }
        if (!GuardTrial.succeeded(result)) {
            throw new Unusable(
                    "Perl or Node does not start in the sandbox: " + printed,
                    "use one whose libraries lie in /usr or beside it, or " + Remedies.DOCKER);
        }
        String breach = GuardTrial.breach(result);
        SandboxCheck.require(breach.isEmpty(), breach);
    }
}
