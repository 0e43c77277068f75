package dev.behaviorlock.isolation.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.api.isolation.Tool;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The run with which a probe tries the guards from inside, under default limits and with nothing granted. */
public final class SelfTest {
    /** The first steps each try to make one of these, and the seccomp filter must end them for it. */
    private static final List<String> TRAPPED = List.of("filter", "namespace", "process");

    /**
     * Returns the request.
     *
     * @param container whether the sandbox has a container's {@code /dev}, and a cgroup that bounds its processes
     * @param node a Node that must also start
     */
    public static RunRequest request(Architecture architecture, String perl, boolean container, @Nullable Tool node) {
        String program = PerlScripts.program(architecture, SelfTest.class.getResourceAsStream("self-test.pl"));
        Limits limits = Limits.builder().build();

        List<Step> steps = new ArrayList<>();
        TRAPPED.forEach(attempt -> steps.add(step(perl, "-e", program, attempt)));
        steps.add(step(
                perl,
                "-e",
                program,
                "rest",
                limits.fileBytes(),
                limits.processes(),
                limits.descriptors(),
                container ? "container" : ""));
        if (node != null) {
            steps.add(step(node.path(), "--eval", "0"));
        }
        return RunRequest.builder()
                .traceSink(OutputStream.nullOutputStream())
                .steps(steps)
                .build();
    }

    private static Step step(Object... command) {
        return Step.builder()
                .command(Stream.of(command).map(String::valueOf).toList())
                .build();
    }

    /** Returns the result if it shows that the programs start and that every guard holds, and throws otherwise. */
    public static RunResult check(RunResult result, String remedy) {
        requireSuccess(result, TRAPPED.size(), remedy);
        for (int at = 0; at < TRAPPED.size(); at++) {
            Optional<String> signal = result.steps().get(at).signal();
            Incidents.require(signal.equals(Optional.of("SIGSYS")), "it could make a " + TRAPPED.get(at));
        }
        String breaches = new String(result.stdout(), UTF_8).strip().replace("\n", "; ");
        Incidents.require(breaches.isEmpty(), breaches);
        return result;
    }

    /** Throws what a run of our own said, unless it completed and its steps from this one on exited with 0. */
    public static void requireSuccess(RunResult result, int firstStep, String remedy) {
        Stream<Optional<Integer>> codes =
                result.steps().stream().skip(firstStep).map(StepResult::exitCode);
        if (result.outcome() != RunOutcome.COMPLETED || !codes.allMatch(Optional.of(0)::equals)) {
            String said = Diagnostics.oneLine(result.detail() + " " + new String(result.stderr(), UTF_8));
            throw new SetupException("the probe fails in the sandbox: " + said, remedy);
        }
    }
}
