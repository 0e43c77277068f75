package dev.behaviorlock.engine.program;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.Program;
import dev.behaviorlock.engine.node.NodeInstrumentation;
import dev.behaviorlock.engine.run.Instrumentation;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.engine.run.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A caller's {@link Program}, as one step in the project's directory. */
public record CommandWorkload(Program program, Optional<HostRuntime> runtime) implements Workload {
    private static final long MAX_FILE_BYTES = 256 << 20;

    public CommandWorkload(Program program) {
        this(program, program.runtime().map(HostRuntime::at));
    }

    @Override
    public Capture declared() {
        Capture.Builder capture = Capture.builder()
                .subject(program.subject())
                .phase(Phase.PROGRAM)
                .provenance(Provenance.STATIC)
                .putExperiment("command", Digest.of(Json.canonical(program.command())));
        runtime.ifPresent(host -> capture.putExperiment(
                "runtime", Digest.of(Json.canonical(host.directory().toString()))));
        return capture.build();
    }

    @Override
    public List<PlannedStep> steps(Toolchain toolchain) {
        List<String> searchPath = new ArrayList<>(toolchain.searchPath());
        runtime.ifPresent(host -> searchPath.add(0, Program.RUNTIME + "/bin"));
        // The sandbox's programs may be an image's, so they can only be searched from inside.
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", "exec \"$@\"", "sh"));
        command.addAll(program.command());
        Step.Builder step =
                Step.builder().command(command).directory(WORK).putEnvironment("PATH", String.join(":", searchPath));
        // A Python from pyenv names its library by a path of the host, and would quietly load the system's in its
        // place.
        runtime.ifPresent(host -> step.putEnvironment("LD_LIBRARY_PATH", Program.RUNTIME + "/lib"));
        return List.of(new PlannedStep(
                program.subject().name(), Phase.PROGRAM.id(), String.join(" ", program.command()), true, step.build()));
    }

    @Override
    public List<Input> inputs(Toolchain toolchain) {
        List<Input> inputs = new ArrayList<>();
        runtime.ifPresent(host -> inputs.addAll(host.settings()));
        program.files().forEach((name, source) -> inputs.add(copy(source, WORK + "/" + name)));
        return inputs;
    }

    private static Input copy(Path source, String path) {
        return Files.isDirectory(source)
                ? Input.tree(path, source)
                : Input.file(path, RegularFiles.read(source, MAX_FILE_BYTES), Files.isExecutable(source) ? 0755 : 0644);
    }

    @Override
    public void grant(Capabilities.Builder capabilities) {
        runtime.ifPresent(host -> host.grant(capabilities));
    }

    @Override
    public List<Instrumentation> instrumentation() {
        return List.of(new NodeInstrumentation());
    }

    @Override
    public boolean returnsResult() {
        return true;
    }

    /** Neither its files nor its runtime are known by a digest. */
    @Override
    public boolean isReusable() {
        return false;
    }
}
