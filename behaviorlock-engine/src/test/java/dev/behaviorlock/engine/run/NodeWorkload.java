package dev.behaviorlock.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.engine.node.NodeInstrumentation;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A package whose one step runs a JavaScript file. */
record NodeWorkload(String source, List<InstalledPackage> dependencies) implements Workload {
    static final String DIRECTORY = WORK + "/node_modules/sample";

    NodeWorkload(String source) {
        this(source, List.of());
    }

    static InstalledPackage.Builder installed(String name, String version) {
        return InstalledPackage.builder().name(name).version(version).directory(WORK + "/node_modules/" + name);
    }

    @Override
    public Capture declared() {
        return Capture.builder()
                .subject(Subject.builder().name("sample").version("1.0.0").build())
                .phase(Phase.LIFECYCLE)
                .provenance(Provenance.STATIC)
                .packages(Stream.concat(Stream.of(installed("sample", "1.0.0").build()), dependencies.stream())
                        .toList())
                .build();
    }

    @Override
    public List<PlannedStep> steps(Toolchain toolchain) {
        Step step = Step.builder()
                .command(List.of(toolchain.tools().get("node").path(), "main.js"))
                .directory(DIRECTORY)
                .environment(Map.of("PATH", String.join(":", toolchain.searchPath())))
                .build();
        return List.of(new PlannedStep("sample", "postinstall", "node main.js", true, step));
    }

    @Override
    public List<Instrumentation> instrumentation() {
        return List.of(new NodeInstrumentation());
    }

    @Override
    public List<Input> inputs(Toolchain toolchain) {
        return List.of(Input.file(DIRECTORY + "/main.js", source.getBytes(UTF_8), 0644));
    }
}
