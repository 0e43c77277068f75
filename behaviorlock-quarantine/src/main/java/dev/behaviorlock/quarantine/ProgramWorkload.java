package dev.behaviorlock.quarantine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.engine.node.NodeInstrumentation;
import dev.behaviorlock.engine.run.Instrumentation;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.quarantine.operation.NodeProgram;
import dev.behaviorlock.quarantine.operation.OperationException;
import dev.behaviorlock.quarantine.source.StagedTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * An operation's program on one tree. The tree is the project, and the one owner of all that is done.
 *
 * @param side {@code base} or {@code patched}
 */
record ProgramWorkload(String operation, String side, StagedTree tree, NodeProgram program, Limits limits)
        implements Workload {
    /** The owner that findings name, and that a waiver names to accept one. */
    private static final String OWNER = "project";

    @Override
    public Capture declared() {
        return Capture.builder()
                .subject(Subject.builder()
                        .ecosystem("generic")
                        .name(OWNER)
                        .version(side)
                        .lockDigest(tree.digest())
                        .build())
                .phase(Phase.of(operation))
                .provenance(Provenance.STATIC)
                .build();
    }

    @Override
    public List<PlannedStep> steps(Toolchain toolchain) {
        return List.of(new PlannedStep(OWNER, operation, operation, true, step(toolchain)));
    }

    @Override
    public List<Instrumentation> instrumentation() {
        return List.of(new NodeInstrumentation());
    }

    @Override
    public List<Input> inputs(Toolchain toolchain) {
        List<Input> inputs = new ArrayList<>(List.of(Input.tree(WORK, tree.directory())));
        program.scripts()
                .forEach((name, text) ->
                        inputs.add(Input.file(NodeProgram.DIRECTORY + "/" + name, text.getBytes(UTF_8), 0444)));
        return inputs;
    }

    @Override
    public boolean bringsProject() {
        return true;
    }

    @Override
    public Limits limits(Limits ofPolicy) {
        return limits;
    }

    /** Returns the request for a run that is not observed, and so may not start a process. */
    RunRequest untraced(Toolchain toolchain) {
        Step step = step(toolchain);
        Capabilities.Builder capabilities =
                Capabilities.restricted().scratch(WORK).scratch(SUPPORT).limits(limits);
        step.environment().keySet().forEach(capabilities::variable);
        return RunRequest.builder()
                .steps(List.of(step))
                .inputs(inputs(toolchain))
                .capabilities(capabilities.build())
                .build();
    }

    private Step step(Toolchain toolchain) {
        Tool node = toolchain.tools().get("node");
        if (node == null) {
            throw OperationException.blocked(
                    "no-isolation",
                    "the " + toolchain.backend() + " sandbox has no Node; install it, or use an image that has it");
        }
        Map<String, String> environment = new TreeMap<>(Map.of("PATH", String.join(":", toolchain.searchPath())));
        environment.putAll(program.environment());
        return Step.builder()
                .command(Stream.concat(Stream.of(node.path()), program.arguments().stream())
                        .toList())
                .directory(WORK)
                .environment(environment)
                .build();
    }
}
