package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.engine.Driver;
import java.util.List;
import java.util.Map;

/** Untrusted code to observe. Nothing but {@link #declared()} is asked for until the gate has let it pass. */
public interface Workload {
    /** The project's directory in the sandbox. */
    String WORK = "/work";

    /** The home directory in the sandbox. */
    String HOME = "/home/runner";

    /** Where our own helpers lie in the sandbox. Reading there is no behavior. */
    String SUPPORT = "/.behaviorlock";

    /** Returns the subject, phase, packages and gaps: what is known without running anything. */
    Capture declared();

    /** Returns the steps for this toolchain. With none, no sandbox is started. */
    List<PlannedStep> steps(Toolchain toolchain);

    /** Returns the files of the run. They are placed after the decoys, and so replace a decoy of the same path. */
    List<Input> inputs(Toolchain toolchain);

    /** Returns the helpers to load into its programs. */
    List<Instrumentation> instrumentation();

    /** Returns a number that grows whenever the observed code could notice a change in these steps and inputs. */
    default int version() {
        return 0;
    }

    /** Returns whether its inputs are a whole project. Otherwise the project gets a few ordinary files, such as sources. */
    default boolean bringsProject() {
        return false;
    }

    /** Returns the symbolic links inside tree inputs, by absolute path. Link inputs are recorded without this. */
    default Map<String, String> symlinks() {
        return Map.of();
    }

    /** Returns what, beside the declared capture, decides the run. Only an observation of the same variant is reused. */
    default String variant() {
        return "";
    }

    /** Returns the artifacts that are evidence whether or not anything runs, by name. */
    default Map<String, Artifact> plannedArtifacts() {
        return Map.of();
    }

    /** Returns further artifacts that explain the evidence, by name. They must not come from the sandbox. */
    default Map<String, Artifact> explain(Evidence evidence) {
        return Map.of();
    }

    /** Returns the shapes of further decoys by id. Our helpers find each fresh value in {@code SUPPORT/decoys/ID}. */
    default Map<String, String> furtherDecoys() {
        return Map.of();
    }

    /** Returns values beside the decoys that the sinkhole looks for, by id. */
    default Map<String, String> traceableValues() {
        return Map.of();
    }

    /** Returns this workload with the caller's script, if its phase runs one. */
    default Workload withDriver(Driver driver) {
        return this;
    }

    /** Returns whether it runs the caller's own code, which may leave a value in {@link Driver#RESULT_FILE}. */
    default boolean returnsResult() {
        return false;
    }

    /** Grants what it needs of the host beside its inputs. */
    default void grant(Capabilities.Builder capabilities) {}

    /** Returns false if something decides the run that the cache cannot tell from its capture and variant. */
    default boolean isReusable() {
        return true;
    }

    /** Returns the limits of the run, given the policy's. */
    default Limits limits(Limits ofPolicy) {
        return ofPolicy;
    }
}
