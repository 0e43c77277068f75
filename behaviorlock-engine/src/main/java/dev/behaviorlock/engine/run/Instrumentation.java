package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Toolchain;
import java.util.List;
import java.util.Map;

/** Helpers that a workload wants loaded into its programs, so that the trace shows more than system calls do. */
public interface Instrumentation {
    /** Throws {@link dev.behaviorlock.api.isolation.RequestRefusedException} if the helpers would fail on this toolchain. */
    void requireSupported(Toolchain toolchain);

    /** Returns the helpers' files. */
    List<Input> inputs();

    /** Returns the variables that load them. A step's own variable of the same name wins. */
    Map<String, String> environment();
}
