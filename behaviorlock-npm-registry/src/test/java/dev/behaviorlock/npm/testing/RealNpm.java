package dev.behaviorlock.npm.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The installed npm as an oracle, for a test's own fixtures. It runs no script and has a home of its own. */
public final class RealNpm {
    private RealNpm() {}

    /** Runs npm with the .npmrc in that home, if there is one, and returns its standard output. */
    public static String run(Path home, Path directory, String... arguments) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of("npm", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"));
        command.addAll(List.of(arguments));
        Path output = Files.createTempFile(Files.createDirectories(home), "npm", ".out");
        Path errors = Files.createTempFile(home, "npm", ".err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile());
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("HOME", home.toString());
        Process npm = builder.start();
        try {
            assertTrue(npm.waitFor(5, TimeUnit.MINUTES), "npm did not finish");
        } finally {
            npm.destroyForcibly();
        }
        assertEquals(0, npm.exitValue(), Files.readString(errors));
        return Files.readString(output);
    }
}
