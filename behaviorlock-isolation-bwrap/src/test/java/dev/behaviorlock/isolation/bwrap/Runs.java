package dev.behaviorlock.isolation.bwrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Enforcement;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Requests for the real bubblewrap. */
final class Runs {
    private static final IsolatedRunner RUNNER = configured();
    private static final Availability PROBED = RUNNER.probe();

    private Runs() {}

    /** Variables such as BEHAVIORLOCK_TEST_BWRAP point the tests at other builds of the programs. */
    static IsolatedRunner configured() {
        Map<String, String> options = new HashMap<>();
        for (String option : List.of("bwrap", "strace", "node", "cgroups")) {
            String value = System.getenv("BEHAVIORLOCK_TEST_" + option.toUpperCase(Locale.ROOT));
            if (value != null) {
                options.put(option, value);
            }
        }
        return new BubblewrapRunner().configure(options);
    }

    static IsolatedRunner runner() {
        Prerequisites.require(PROBED.isUsable(), PROBED.cause());
        return RUNNER;
    }

    static String tool(String name) {
        return runner().toolchain().orElseThrow().tools().get(name).path();
    }

    static Step command(String... command) {
        return Step.builder().command(List.of(command)).directory("/work").build();
    }

    static Step shell(String script) {
        return command("/bin/sh", "-c", script);
    }

    static Step perl(String script) {
        return command("/usr/bin/perl", "-e", script);
    }

    static Step node(String script) {
        return command(tool("node"), "-e", script);
    }

    static Capabilities.Builder workspace() {
        return Capabilities.application().scratch("/work").scratch("/tmp").processCreation();
    }

    static RunRequest.Builder request(Capabilities.Builder granted, Step... steps) {
        return RunRequest.builder()
                .capabilities(granted.build())
                .steps(List.of(steps))
                .traceSink(OutputStream.nullOutputStream());
    }

    /** Returns the standard output of a run whose steps all exited with 0. */
    static String output(RunResult result) {
        String context = result.detail() + " " + result.steps() + " " + new String(result.stderr(), UTF_8);
        assertEquals(RunOutcome.COMPLETED, result.outcome(), context);
        assertTrue(result.steps().stream().allMatch(step -> step.exitCode().orElse(-1) == 0), context);
        return new String(result.stdout(), UTF_8).strip();
    }

    static Enforcement row(RunResult result, Restriction restriction) {
        return result.enforcement().restrictions().stream()
                .filter(row -> row.restriction().equals(restriction))
                .findFirst()
                .orElseThrow();
    }

    static Path mode(Path path, String permissions) throws IOException {
        return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
    }
}
