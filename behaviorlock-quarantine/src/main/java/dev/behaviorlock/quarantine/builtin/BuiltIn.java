package dev.behaviorlock.quarantine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.common.files.Resources;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.quarantine.operation.NodeProgram;
import dev.behaviorlock.quarantine.operation.Operation;
import dev.behaviorlock.quarantine.operation.OperationContext;
import dev.behaviorlock.quarantine.operation.OperationException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Lists the operations, and holds what they share. */
public final class BuiltIn {
    /** The most entries of a list in a result's details, where the sandbox decides how many there are. */
    static final int MAX_LISTED = 200;

    private BuiltIn() {}

    public static List<Operation> operations() {
        return List.of(new PatchApply(), new NodeTestRun(), new ImportGraph(), new TableStats());
    }

    /** Returns the limits of a run of our own script, which starts no process and writes no file. */
    static Limits.Builder analysisLimits() {
        return Limits.builder()
                .wallTime(Duration.ofMinutes(2))
                .cpuTime(Duration.ofMinutes(2))
                .memoryBytes(2L << 30)
                .processes(64)
                .descriptors(256)
                .fileBytes(64L << 20)
                .diskBytes(1L << 30)
                .outputBytes(8L << 20);
    }

    static Map<String, String> scripts(String... names) {
        Map<String, String> scripts = new HashMap<>();
        for (String name : names) {
            scripts.put(name, Resources.text(BuiltIn.class.getResourceAsStream(name)));
        }
        return scripts;
    }

    /** Runs one of the scripts, which must succeed, and returns what it printed. */
    static byte[] output(OperationContext context, Map<String, String> scripts, String main, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of("--max-old-space-size=1536", NodeProgram.DIRECTORY + "/" + main));
        command.addAll(List.of(arguments));
        RunResult run = context.run(
                NodeProgram.builder().scripts(scripts).arguments(command).build());
        StepResult step = run.steps().get(0);
        if (!step.exitCode().equals(Optional.of(0))) {
            throw OperationException.blocked(
                    "worker-failed",
                    main + " ended with " + ending(step) + ": " + new String(run.stderr(), UTF_8).strip());
        }
        return run.stdout();
    }

    static String oneOf(JsonValue json, Set<String> allowed) {
        if (!allowed.contains(json.asString())) {
            throw json.error("must be one of " + new TreeSet<>(allowed));
        }
        return json.asString();
    }

    static String ending(StepResult step) {
        return step.exitCode().map(code -> "exit code " + code).or(step::signal).orElse("no status");
    }

    static <T> List<T> listed(Collection<T> items) {
        return items.stream().limit(MAX_LISTED).toList();
    }
}
