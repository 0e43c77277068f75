package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.state.TracedProcess;

/** Whom an occurrence of a behavior is put down to. The program is empty and the pid 0 where no process is known. */
record Actor(ActingStep step, String program, int pid) {
    static Actor of(TracedProcess process) {
        return new Actor(process.step, process.program, process.pid);
    }

    static Actor of(ActingStep step) {
        return new Actor(step, "", 0);
    }
}
