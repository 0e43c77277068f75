package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.Syscall.Kind;
import org.jspecify.annotations.Nullable;

/** Makes a profile incomplete when one of our limits refused a step something, even if the step then went on. */
final class LimitRefusals {
    private final Run run;
    private final @Nullable PhaseDefinition phase;
    private final @Nullable Limits limits;

    LimitRefusals(Run run) {
        this.run = run;
        this.phase = PhaseDefinition.find(run.capture.phase()).orElse(null);
        this.limits = run.capture.limits().orElse(null);
    }

    void call(Task task, Call call) {
        if (limits == null || call.succeeded()) {
            return;
        }
        if (call.failedWith("EMFILE")) {
            refused(task, "descriptor limit of " + limits.descriptors(), "descriptors");
        } else if (call.failedWith("EAGAIN") && call.syscall().kind() == Kind.CLONE) {
            refused(task, "process limit of " + limits.processes(), "processes");
        } else if (call.failedWith("ENOSPC")) {
            refused(task, "disk limit of " + size(limits.diskBytes()), "disk");
        } else if (call.failedWith("EFBIG")) {
            fileTooLarge(task);
        }
    }

    /** Writes are not traced, so one past the limit shows only by the signal that comes with its failure. */
    void notice(Task task, String text) {
        if (text.startsWith("--- SIGXFSZ ")) {
            fileTooLarge(task);
        }
    }

    private void fileTooLarge(Task task) {
        if (limits != null) {
            refused(task, "file size limit of " + size(limits.fileBytes()), "fileSize");
        }
    }

    private void refused(Task task, String limit, String setting) {
        ActingStep step = task.process.step;
        if (phase != null && !step.equals(ActingStep.BACKEND) && phase.isIncompleteAfterRefusal(step.script())) {
            String who = step.script().isEmpty() ? "a process" : "the " + step.script() + " step of " + step.owner();
            run.incomplete("The " + limit + " was reached by " + who + "; raise limits." + setting + " in the policy.");
        }
    }

    private static String size(long bytes) {
        return bytes % (1 << 20) == 0 ? (bytes >> 20) + " MiB" : bytes + " bytes";
    }
}
