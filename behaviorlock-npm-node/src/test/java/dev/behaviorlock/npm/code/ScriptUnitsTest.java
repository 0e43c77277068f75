package dev.behaviorlock.npm.code;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.isolation.Input;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the unit tests in {@code src/test/node} under {@code node --test}, on the scripts as a sandbox gets them. */
class ScriptUnitsTest {
    static Stream<Path> files() throws IOException {
        try (Stream<Path> all = Files.list(Path.of("src/test/node"))) {
            return all.filter(file -> file.toString().endsWith(".test.cjs")).sorted().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void passes(Path file, @TempDir Path scripts) throws IOException, InterruptedException {
        for (Input input : ReaderScripts.all("/")) {
            Files.write(scripts.resolve(input.path().substring(1)), input.content());
        }
        ProcessBuilder node = new ProcessBuilder("node", "--test", file.toString()).redirectErrorStream(true);
        node.environment().put("READER_SCRIPTS", scripts.toString());
        Process process = node.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.waitFor(), output);
    }
}
