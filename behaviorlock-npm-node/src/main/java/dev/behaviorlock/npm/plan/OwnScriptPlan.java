package dev.behaviorlock.npm.plan;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.Driver;
import dev.behaviorlock.engine.node.NodeInstrumentation;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.install.TreePackage;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Running the caller's driver. It lies beside {@link ImportPlan}'s link to the project's packages, so it finds them by name. */
final class OwnScriptPlan {
    private static final String WITNESS = Workload.SUPPORT + "/plan/witness.cjs";

    static PlannedStep step(@Nullable Driver driver, TreePackage subject, Toolchain toolchain) {
        if (driver == null) {
            throw new BehaviorLockException("the phase driver needs a script; give the policy one");
        }
        Step step = Step.builder()
                .command(List.of(
                        Tools.require(toolchain, "node").path(), path(driver), TreeWorkload.installedName(subject)))
                .directory(Workload.WORK)
                .environment(Map.of(
                        "PATH",
                        String.join(":", toolchain.searchPath()),
                        "NODE_OPTIONS",
                        NodeInstrumentation.OPTIONS + " --require " + WITNESS))
                .build();
        return new PlannedStep(subject.name(), "driver", "node " + driver.fileName(), true, step);
    }

    static List<Input> inputs(Driver driver, TreePackage subject) {
        String witness = Resources.text(OwnScriptPlan.class.getResourceAsStream("witness.cjs"));
        return List.of(
                Input.file(path(driver), driver.source().getBytes(StandardCharsets.UTF_8), 0444),
                Input.file(WITNESS, witness.getBytes(StandardCharsets.UTF_8), 0444),
                Input.file(
                        Workload.SUPPORT + "/plan/witness.json",
                        Json.write(TreeWorkload.directory(subject) + "/"),
                        0444));
    }

    private static String path(Driver driver) {
        return Workload.SUPPORT + "/" + driver.fileName();
    }
}
