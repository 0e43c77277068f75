package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;

/** Runs programs of our own choosing, such as npm's resolver, on the selected backend. */
public interface Sandbox {
    /** Returns what the backend runs, probing it first if that has not been done. */
    Toolchain toolchain();

    /** Returns what the backend probably runs, without a probe where it can. It is for finding cached results only. */
    default Toolchain expectedToolchain() {
        return toolchain();
    }

    /** Runs the request, or throws {@link CancelledException} when the thread is interrupted. */
    RunResult run(RunRequest request);
}
