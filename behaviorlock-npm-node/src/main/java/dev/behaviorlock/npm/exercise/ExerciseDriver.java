package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.common.files.Resources;
import dev.behaviorlock.engine.run.Workload;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The files of the driver, and the step that runs it on a plan. */
final class ExerciseDriver {
    static final String DIRECTORY = Workload.SUPPORT + "/exercise/";

    private static final List<String> SCRIPTS = List.of(
            "bundler-hooks.mjs",
            "calls.cjs",
            "clock.cjs",
            "coverage.cjs",
            "date.cjs",
            "functions.cjs",
            "guards.cjs",
            "heap-flags.cjs",
            "identity.cjs",
            "inspector.cjs",
            "journal.cjs",
            "loads.cjs",
            "main.cjs",
            "mcp.cjs",
            "mcp-arguments.cjs",
            "mcp-variables.cjs",
            "receivers.cjs",
            "scripts.cjs",
            "shapes.cjs",
            "surroundings.cjs",
            "tampering.cjs",
            "tasks.cjs",
            "watchdog.cjs");
    private static final String LOOP = resource("drive.sh");
    private static final List<Input> FILES = Stream.concat(
                    SCRIPTS.stream().map(name -> file(DIRECTORY + name, resource(name), 0444)),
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

    private ExerciseDriver() {}

    static List<Input> files() {
        return FILES;
    }

    static Step step(Toolchain toolchain, String sh, String node, String planFile) {
        return Step.builder()
                .command(List.of(sh, "-c", LOOP, "drive.sh", node, DIRECTORY + "main.cjs", planFile))
                .directory(Workload.WORK)
                .environment(Map.of("PATH", String.join(":", toolchain.searchPath())))
                .build();
    }

    private static String resource(String name) {
        return Resources.text(ExerciseDriver.class.getResourceAsStream(name));
    }

    private static Input file(String path, String text, int mode) {
        return Input.file(path, text.getBytes(StandardCharsets.UTF_8), mode);
    }
}
