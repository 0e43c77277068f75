package dev.behaviorlock.quarantine.operation;

import dev.behaviorlock.api.NamedConstant;

/** How an operation ended, from best to worst. A pass is evidence, never an approval. The set is closed. */
public enum Status implements NamedConstant {
    /** The check ran and held. */
    PASSED(0),
    /** The check ran and did not hold. */
    FAILED(1),
    /** There is no answer: the input was refused, a limit was reached, or there is no isolation. */
    BLOCKED(2);

    private final int exitCode;

    Status(int exitCode) {
        this.exitCode = exitCode;
    }

    /** Returns the command line's exit code. */
    public int exitCode() {
        return exitCode;
    }
}
