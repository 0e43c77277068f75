package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.io.SearchPath;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Finds the host's programs and asks them about themselves. */
public final class Programs {
    public static final List<String> SYSTEM = List.of("/usr/bin", "/bin", "/usr/local/bin");

    private static final int LONGEST_ANSWER = 16 << 20;

    private Programs() {}

    /** Returns the caller's search path without the directories that a project under review could fill. */
    public static List<String> searchPath() {
        return SearchPath.of(System.getenv());
    }

    public static Optional<Path> find(String name, List<String> first, List<String> then) {
        for (List<String> directories : List.of(first, then)) {
            for (String directory : directories) {
                Optional<Path> program = executable(directory + "/" + name);
                if (program.isPresent()) {
                    return program;
                }
            }
        }
        return Optional.empty();
    }

    public static Optional<Path> executable(String name) {
        try {
            Path path = Path.of(name);
            return Files.isRegularFile(path) && Files.isExecutable(path) ? Optional.of(path) : Optional.empty();
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    public static ProcessBuilder command(String... command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().remove("NODE_OPTIONS");
        return builder;
    }

    /** Returns what a process prints within a minute, whatever its exit code, and ends it. */
    public static String output(Process process) throws IOException {
        return output(process, Duration.ofMinutes(1));
    }

    public static String output(Process process, Duration patience) throws IOException {
        try (InputStream out = process.getInputStream()) {
            try {
                process.getOutputStream().close();
                FutureTask<byte[]> reading = new FutureTask<>(() -> out.readNBytes(LONGEST_ANSWER));
                Workers.start("answer", reading);
                return new String(reading.get(patience.toSeconds(), TimeUnit.SECONDS), StandardCharsets.UTF_8).strip();
            } finally {
                Workers.kill(process);
            }
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("it gave no answer in " + patience.toSeconds() + " seconds", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    public static boolean isBinary(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(4), StandardCharsets.ISO_8859_1).equals("\177ELF");
        }
    }

    /** Returns the command {@code node} of the caller's search path, or else of the system. */
    public static Optional<Path> findNode() {
        return find("node", searchPath(), SYSTEM);
    }

    /** Follows a version manager's shim to the Node that it starts. */
    public static Path nodeBehind(Path command) throws IOException {
        Path real = command.toRealPath();
        if (isBinary(real) && String.valueOf(real.getFileName()).startsWith("node")) {
            return real;
        }
        return executable(output(
                        command(command.toString(), "-p", "process.execPath").start()))
                .orElseThrow(() -> new IOException(command + " does not start Node"))
                .toRealPath();
    }

    /** Returns the files in the dynamic loader's list of what it would load, as it names them. */
    public static List<Path> libraries(String listed) {
        List<Path> libraries = new ArrayList<>();
        for (String line : listed.split("\n", -1)) {
            int start = line.startsWith("\t/") ? 1 : line.indexOf(" => /") + " => ".length();
            int end = line.lastIndexOf(" (0x");
            if (end > start && line.charAt(start) == '/') {
                libraries.add(Path.of(line.substring(start, end)));
            }
        }
        return libraries;
    }

    /** Returns the first number in a text with all its dots, or nothing. */
    public static String version(String text) {
        int start = 0;
        while (start < text.length() && !Character.isDigit(text.charAt(start))) {
            start++;
        }
        int end = start;
        while (end < text.length() && text.charAt(end) > ' ' && text.charAt(end) != '"') {
            end++;
        }
        return text.substring(start, end);
    }

    /** Compares two versions by their first two numbers. */
    public static boolean isAtLeast(String version, String oldest) {
        return Arrays.compare(numbers(version), numbers(oldest)) >= 0;
    }

    private static int[] numbers(String version) {
        int[] parts = new int[2];
        int part = 0;
        for (int at = 0; at < version.length() && part < 2; at++) {
            char c = version.charAt(at);
            if (Character.isDigit(c)) {
                parts[part] = parts[part] * 10 + c - '0';
            } else {
                part++;
            }
        }
        return parts;
    }
}
