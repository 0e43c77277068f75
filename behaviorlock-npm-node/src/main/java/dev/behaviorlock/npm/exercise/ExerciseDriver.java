package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.engine.node.NodeInstrumentation;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.code.ReaderScripts;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The files of the driver, and the step that runs it on a plan. */
final class ExerciseDriver {
    static final String DIRECTORY = Workload.SUPPORT + "/exercise/";

    private static final List<String> SCRIPTS = List.of("""
            bounds bundled calls clock copies date forcing guards heap-flags identity inspector journal loads main mcp
            mcp-arguments mcp-variables prepare progress protections receivers recorder results results-arguments
            results-calls scripts shapes tampering tasks watchdog""".split("\\s"));
    private static final String SUPERVISOR = resource("supervisor.cjs");
    private static final List<Input> FILES = Stream.concat(
                    SCRIPTS.stream().map(name -> file(DIRECTORY + name + ".cjs", resource(name + ".cjs"), 0444)),
                    Stream.of(
                            // The file that our arguments name, and what makes the project look like a developer's
                            // checkout.
                            file(
                                    "/tmp/%1$s/%1$s.json".formatted(ForcedArguments.TEXT),
                                    "{\"name\": \"" + ForcedArguments.TEXT + "\"}\n",
                                    0644),
                            file(Workload.WORK + "/.git/HEAD", "ref: refs/heads/main\n", 0644),
                            file(Workload.WORK + "/.git/config", "[core]\n\trepositoryformatversion = 0\n", 0644),
                            Input.directory(Workload.WORK + "/.git/objects"),
                            Input.directory(Workload.WORK + "/.git/refs"),
                            Input.directory(Workload.WORK + "/.git/hooks")))
            .toList();

    static List<Input> files() {
        return Stream.concat(FILES.stream(), ReaderScripts.shared(Workload.SUPPORT + "/code/").stream())
                .toList();
    }

    /** Returns the step that follows a plan. The preloads are for the driver, and its supervisor starts without them. */
    static Step step(Toolchain toolchain, String node, DriverPlan plan, String planFile) {
        Step step = ownScript(toolchain, node, "--use-openssl-ca", "-e", SUPERVISOR, DIRECTORY + "main.cjs", planFile);
        Persona persona = plan.persona();
        Map<String, String> variables = new HashMap<>((persona == null ? step : persona.applyTo(step)).environment());
        String preloads = persona != null && persona.isMachine() ? Persona.PRELOADS : NodeInstrumentation.OPTIONS;
        String forCopies = plan.pass() == DriverPlan.Pass.PUBLISHED ? "" : " --require " + DIRECTORY + "copies.cjs";
        variables.put("DRIVER_OPTIONS", "--require " + DIRECTORY + "heap-flags.cjs " + preloads + forCopies);
        variables.put("NODE_OPTIONS", "");
        return step.toBuilder().environment(variables).build();
    }

    /** Returns a step of {@code prepare.cjs}. */
    static Step prepare(Toolchain toolchain, String node, String... arguments) {
        Stream<String> command = Stream.of(node, "--use-openssl-ca", DIRECTORY + "prepare.cjs");
        return ownScript(toolchain, Stream.concat(command, Stream.of(arguments)).toArray(String[]::new));
    }

    static Step ownScript(Toolchain toolchain, String... command) {
        return Step.builder()
                .command(List.of(command))
                .directory(Workload.WORK)
                .environment(Map.of("PATH", String.join(":", toolchain.searchPath()), "NODE_OPTIONS", ""))
                .build();
    }

    private static String resource(String name) {
        return Resources.text(ExerciseDriver.class.getResourceAsStream(name));
    }

    private static Input file(String path, String text, int mode) {
        return Input.file(path, text.getBytes(StandardCharsets.UTF_8), mode);
    }
}
