package dev.behaviorlock.isolation.bwrap;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Finds the host's programs and asks them about themselves. */
final class Programs {
    static final List<String> SYSTEM = List.of("/usr/bin", "/bin", "/usr/local/bin");

    private Programs() {}

    /** Returns the caller's search path without the directories that a project under review could fill. */
    static List<String> searchPath() {
        List<String> directories = new ArrayList<>();
        for (String directory : System.getenv().getOrDefault("PATH", "").split(":", -1)) {
            if (directory.startsWith("/") && !directory.contains("/node_modules/")) {
                directories.add(directory);
            }
        }
        return directories;
    }

    static Optional<Path> find(String name, List<String> first, List<String> then) {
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

    static Optional<Path> executable(String name) {
        try {
            Path path = Path.of(name);
            return Files.isRegularFile(path) && Files.isExecutable(path) ? Optional.of(path) : Optional.empty();
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    static ProcessBuilder command(String... command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().remove("NODE_OPTIONS");
        return builder;
    }

    static String output(Process process) throws IOException {
        process.getOutputStream().close();
        try (InputStream out = process.getInputStream()) {
            if (!process.waitFor(1, TimeUnit.MINUTES)) {
                process.destroyForcibly();
                throw new IOException("it gave no answer in a minute");
            }
            return new String(out.readNBytes(1 << 16), StandardCharsets.UTF_8).strip();
        } catch (InterruptedException e) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    /** Returns the first number in a text with all its dots, or nothing. */
    static String version(String text) {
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

    static boolean isAtLeast(String version, int major, int minor) {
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
        return parts[0] > major || (parts[0] == major && parts[1] >= minor);
    }
}
