package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.Step;
import java.util.ArrayList;
import java.util.List;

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

    /** Returns the arguments for {@code perl}. */
    public static List<String> arguments(Architecture architecture) {
        String program = PerlScripts.program(architecture, Supervisor.class.getResourceAsStream("supervisor.pl"));
        return List.of("-e", program, READY, String.valueOf(STDOUT), String.valueOf(STDERR));
    }

    /**
     * Returns what to write to the supervisor's standard input to release the workload.
     *
     * @param user 0 for a supervisor that is pid 1. Any other stays out of the workload's reach by being root, and gives
     *     each step this id; the backend must then bound the number of processes
     */
    public static PerlMessage plan(Architecture architecture, RunRequest request, int user) {
        Limits limits = request.capabilities().limits();
        PerlMessage plan = new PerlMessage()
                .add(user)
                .add(SeccompProgram.of(architecture, request.capabilities().processCreation()))
                .add(limits.processes() + 1L)
                .add(limits.descriptors())
                .add(limits.fileBytes())
                .add(StepErrors.SEPARATOR);
        for (Step step : request.steps()) {
            List<String> variables = new ArrayList<>();
            step.environment().forEach((name, value) -> variables.add(name + "=" + value));
            plan.add(step.directory()).addList(step.command()).addList(variables);
        }
        return plan;
    }
}
