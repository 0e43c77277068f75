package dev.behaviorlock.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Runs programs that were written elsewhere, as independent judges. */
final class Programs {
    record Result(int exitCode, String output) {}

    private Programs() {}

    static void require(String program) {
        boolean found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
        Prerequisites.require(found, program + " is not on the PATH");
    }

    /** Runs a command whose words are separated by spaces, and returns its output if it succeeds. */
    static String run(Path directory, String command) throws IOException, InterruptedException {
        Result result = attempt(directory, command);
        assertEquals(0, result.exitCode(), command + ": " + result.output());
        return result.output();
    }

    static Result attempt(Path directory, String command) throws IOException, InterruptedException {
        List<String> words = List.of(command.split(" ", -1));
        require(words.get(0));
        return attempt(directory, words);
    }

    static Result attempt(Path directory, List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment().put("HOME", directory.toString());
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), output);
    }
}
