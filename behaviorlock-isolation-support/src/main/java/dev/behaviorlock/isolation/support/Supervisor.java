package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The sandbox's first process. It says that it is ready by trying to enter {@link #READY}, takes its plan as the
 * signal to go, starts one child for each step, and exits when no process is left. The workload cannot speak for it,
 * since all that it says is read from the trace.
 */
public final class Supervisor {
    /** The directory, which does not exist, that the supervisor tries to enter when it is ready. */
    public static final String READY = "/proc/supervisor-is-ready";

    /** The supervisor's descriptor from which the steps' standard output can be opened until the plan is sent. */
    public static final int STDOUT = 100;

    /** The same for standard error. */
    public static final int STDERR = 101;

    private Supervisor() {}

    /**
     * Returns the arguments for {@code perl}.
     *
     * @param ownPipes whether the steps write to new pipes, which the host opens as {@link #STDOUT} and {@link #STDERR};
     *     otherwise they inherit the supervisor's standard output and error, neither of which may carry the trace
     */
    public static List<String> arguments(Architecture architecture, boolean ownPipes) {
        String program = Scripts.program(architecture, Supervisor.class.getResourceAsStream("supervisor.pl"));
        return ownPipes
                ? List.of("-e", program, READY, String.valueOf(STDOUT), String.valueOf(STDERR))
                : List.of("-e", program, READY);
    }

    /** Returns what to write to the supervisor's standard input to release the workload. */
    public static byte[] plan(Architecture architecture, RunRequest request) {
        return plan(architecture, request, 0);
    }

    /**
     * Returns the plan for a supervisor that is not pid 1, and so stays out of the workload's reach by being root. The
     * backend must then bound the number of processes.
     *
     * @param user the id that each step takes
     */
    public static byte[] plan(Architecture architecture, RunRequest request, int user) {
        Limits limits = request.capabilities().limits();
        Message plan = new Message()
                .add(user)
                .add(SeccompProgram.of(architecture, request.capabilities().processCreation()))
                .add(limits.processes() + 1L)
                .add(limits.descriptors())
                .add(limits.fileBytes())
                .add(StepErrors.SEPARATOR);
        for (Step step : request.steps()) {
            List<String> variables = new ArrayList<>();
            for (Map.Entry<String, String> variable : step.environment().entrySet()) {
                variables.add(variable.getKey() + "=" + variable.getValue());
            }
            plan.add(step.directory()).addList(step.command()).addList(variables);
        }
        return plan.toBytes();
    }
}
