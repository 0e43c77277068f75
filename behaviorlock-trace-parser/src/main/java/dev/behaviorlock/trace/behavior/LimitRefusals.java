package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.Syscall.Kind;
import org.jspecify.annotations.Nullable;

/** Makes a profile incomplete when one of our limits refused a step something, even if the step then went on. */
final class LimitRefusals {
    private final RunState run;
    private final @Nullable PhaseDefinition phase;
    private final @Nullable Limits limits;

    LimitRefusals(RunState run) {
        this.run = run;
        this.phase = PhaseDefinition.find(run.capture.phase()).orElse(null);
        this.limits = run.capture.limits().orElse(null);
    }

    void call(Task task, Call call) {
        if (limits == null || call.succeeded()) {
            return;
        }
        if (call.failedWith("EMFILE")) {
            refused(task, NoticeKind.DESCRIPTOR_LIMIT_REACHED, limits.descriptors());
        } else if (call.failedWith("EAGAIN") && call.syscall().kind() == Kind.CLONE) {
            refused(task, NoticeKind.PROCESS_LIMIT_REACHED, limits.processes());
        } else if (call.failedWith("ENOSPC")) {
            refused(task, NoticeKind.DISK_LIMIT_REACHED, size(limits.diskBytes()));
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
            refused(task, NoticeKind.FILE_SIZE_LIMIT_REACHED, size(limits.fileBytes()));
        }
    }

    private void refused(Task task, NoticeKind kind, Object limit) {
        ActingStep step = task.process.step;
        if (phase != null && !step.equals(ActingStep.BACKEND) && phase.isIncompleteAfterRefusal(step.script())) {
            Notice actor = step.script().isEmpty()
                    ? NoticeKind.A_PROCESS.of()
                    : NoticeKind.STEP.of(step.script(), step.owner());
            run.incomplete(kind.of(limit, actor));
        }
    }

    private static String size(long bytes) {
        return bytes % (1 << 20) == 0 ? (bytes >> 20) + " MiB" : bytes + " bytes";
    }
}
