package dev.behaviorlock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** One run of the command line in this process, with a home directory of its own. */
record Invocation(int code, String out, String err) {
    static Invocation run(Path home, Object... args) {
        return run(Map.of("HOME", home.toString()), false, args);
    }

    static Invocation run(Map<String, String> variables, boolean terminal, Object... args) {
        Map<String, String> environment = new HashMap<>(variables);
        environment.putIfAbsent("PATH", System.getenv("PATH"));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                environment,
                terminal,
                false,
                new Termination());
        int code = Cli.run(console, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Invocation(code, out.toString(UTF_8), err.toString(UTF_8));
    }

    Invocation exits(int expected) {
        assertEquals(expected, code, this::toString);
        return this;
    }

    Invocation prints(String... parts) {
        for (String part : parts) {
            assertTrue(
                    out.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT)),
                    () -> "no '" + part + "' in " + this);
        }
        return this;
    }

    /** Checks for exit code 2, no result, and one last line that names the cause. */
    void refuses(String cause) {
        exits(2);
        assertEquals("", out);
        String last = err.lines().reduce("", (first, second) -> second);
        assertTrue(last.startsWith("behaviorlock: ") && last.contains(cause) && !err.contains("internal error"), err);
    }

    JsonValue json() {
        return Json.read(out.getBytes(UTF_8), "standard output");
    }
}
