package dev.behaviorlock.quarantine.operation;

import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.report.Report;

/** Traced runs of one program before and after a patch. Only BehaviorLock implements it. */
public interface Observation {
    /** Returns the run on the tree before the patch. */
    RunResult base();

    /** Returns the run on the patched tree. */
    RunResult patched();

    /** Returns what only the patched tree did, under the policy's rules. With no patch, that is all that the tree did. */
    Report report();
}
