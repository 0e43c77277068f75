package dev.behaviorlock.quarantine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.api.text.Resources;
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

/** An operation that ships with BehaviorLock, and what all of them share. */
public abstract class BuiltIn implements Operation {
    /** The most entries of a list in a result's details, where the sandbox decides how many there are. */
    static final int MAX_LISTED = 200;

    private final String id;
    private final Needs needs;
    private final Limits limits;

    BuiltIn(String id, Needs needs, Limits.Builder limits) {
        this.id = id;
        this.needs = needs;
        this.limits = limits.build();
    }

    @Override
    public final String id() {
        return id;
    }

    @Override
    public final Needs needs() {
        return needs;
    }

    @Override
    public final Limits limits() {
        return limits;
    }

    public static List<Operation> operations() {
        return List.of(new PatchApply(), new NodeTestRun(), new ImportGraph(), new TableStats());
    }

    /** Returns the limits of a run of our own script, which starts no process and writes no file. Others start from these. */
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

    /** Returns a file of an npm package that ships as a WebJar. The path begins with its name and version. */
    static String library(String path) {
        return Resources.text(BuiltIn.class.getClassLoader().getResourceAsStream("META-INF/resources/webjars/" + path));
    }

    /** Runs one of the scripts, which must succeed, and returns what it printed. */
    static byte[] output(OperationContext context, Map<String, String> scripts, String main, String... arguments) {
        // The second option lets a script ask how Node would resolve another file's import.
        List<String> command = new ArrayList<>(List.of(
                "--max-old-space-size=1536", "--experimental-import-meta-resolve", NodeProgram.DIRECTORY + "/" + main));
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

    /** Refuses a word from the sandbox that is not one of these. */
    static void requireOneOf(String word, String... allowed) {
        if (!List.of(allowed).contains(word)) {
            throw new IllegalArgumentException("a value must be one of " + List.of(allowed));
        }
    }

    static String ending(StepResult step) {
        return step.exitCode().map(code -> "exit code " + code).or(step::signal).orElse("no status");
    }

    static <T> List<T> listed(Collection<T> items) {
        return items.stream().limit(MAX_LISTED).toList();
    }
}
