package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.Syscall.Kind;

/** Makes a profile incomplete when one of our limits refused a step something, even if the step then went on. */
record LimitRefusals(RunState run) {
    void call(Task task, Call call) {
        Limits limits = run.capture.limits().orElse(null);
        if (limits == null || call.succeeded()) {
            return;
        }
        if (call.failedWith("EMFILE")) {
            refused(task, NoticeKind.DESCRIPTOR_LIMIT_REACHED, limits.descriptors());
        } else if (call.failedWith("EAGAIN") && call.syscall().kind() == Kind.CLONE) {
            refused(task, NoticeKind.PROCESS_LIMIT_REACHED, limits.processes());
        } else if (call.failedWith("ENOSPC")) {
            refused(task, NoticeKind.DISK_LIMIT_REACHED, Printable.size(limits.diskBytes()));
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
        run.capture
                .limits()
                .ifPresent(limits ->
                        refused(task, NoticeKind.FILE_SIZE_LIMIT_REACHED, Printable.size(limits.fileBytes())));
    }

    private void refused(Task task, NoticeKind kind, Object limit) {
        ActingStep step = task.process.step;
        PhaseDefinition phase = PhaseDefinition.find(run.capture.phase()).orElse(null);
        if (phase != null && !step.equals(ActingStep.BACKEND) && phase.isIncompleteAfterRefusal(step.script())) {
            Notice actor = step.script().isEmpty()
                    ? NoticeKind.A_PROCESS.of()
                    : NoticeKind.STEP.of(step.script(), step.owner());
            run.incomplete(kind.of(limit, actor));
        }
    }
}
