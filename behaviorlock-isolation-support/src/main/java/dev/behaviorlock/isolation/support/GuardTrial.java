package dev.behaviorlock.isolation.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.StepResult;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The steps with which a probe tries the guards from inside, under default limits and with nothing granted. */
public final class GuardTrial {
    private static final List<String> TRAPPED = List.of("filter", "namespace", "process");

    private GuardTrial() {}

    /**
     * Returns the probe's request.
     *
     * @param container whether the sandbox has a container's {@code /dev}, and a cgroup that bounds its processes
     * @param further commands that must also start and succeed
     */
    public static RunRequest request(
            Architecture architecture, String perl, boolean container, List<List<String>> further) {
        String program = Scripts.program(architecture, GuardTrial.class.getResourceAsStream("self-test.pl"));
        Limits limits = Limits.builder().build();
        List<List<String>> commands = new ArrayList<>();
        for (String attempt : TRAPPED) {
            commands.add(List.of(perl, "-e", program, attempt));
        }
        commands.add(List.of(
                perl,
                "-e",
                program,
                "rest",
                String.valueOf(limits.fileBytes()),
                String.valueOf(limits.processes()),
                String.valueOf(limits.descriptors()),
                container ? "container" : ""));
        commands.addAll(further);
        List<Step> steps = new ArrayList<>();
        for (List<String> command : commands) {
            steps.add(Step.builder().command(command).directory("/").build());
        }
        return RunRequest.builder()
                .steps(steps)
                .traceSink(OutputStream.nullOutputStream())
                .build();
    }

    /** Returns whether the commands of a completed run that are meant to succeed did. */
    public static boolean succeeded(RunResult result) {
        for (StepResult step :
                result.steps().subList(TRAPPED.size(), result.steps().size())) {
            if (!step.exitCode().equals(Optional.of(0))) {
                return false;
            }
        }
        return true;
    }

    /** Returns what worked in a completed run and must not, or nothing. */
    public static String breach(RunResult result) {
        for (int at = 0; at < TRAPPED.size(); at++) {
            if (!result.steps().get(at).signal().equals(Optional.of("SIGSYS"))) {
                return "it could make a " + TRAPPED.get(at);
            }
        }
        return new String(result.stdout(), UTF_8).strip().replace("\n", "; ");
    }
}
