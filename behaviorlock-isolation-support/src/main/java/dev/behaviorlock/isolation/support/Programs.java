package dev.behaviorlock.isolation.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.io.SearchPath;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the host's programs and asks them about themselves. */
public final class Programs {
    public static final List<String> SYSTEM = List.of("/usr/bin", "/bin", "/usr/local/bin");

    public static final Duration PATIENCE = Duration.ofMinutes(1);

    private static final int LONGEST_ANSWER = 16 << 20;

    private static final Pattern VERSION = Pattern.compile("(\\d{1,9})(?:\\.(\\d{1,9}))?[^\\x00- \"]*");

    private static final Pattern LIBRARY = Pattern.compile("(?m)^\t(?:.*? => )?(/.*) \\(0x");

    /** Returns the caller's search path without the directories that a project under review could fill. */
    public static List<String> searchPath() {
        return SearchPath.of(System.getenv());
    }

    public static Optional<Path> find(String name, List<String> first, List<String> then) {
        return Stream.concat(first.stream(), then.stream())
                .flatMap(directory -> executable(directory + "/" + name).stream())
                .findFirst();
    }

    /** Returns the program that the user chose by its path, or else the system's, or else that of the search path. */
    public static Path required(String name, @Nullable String chosen, String systemPackages) {
        if (chosen != null) {
            return executable(chosen)
                    .orElseThrow(
                            () -> new SetupException(chosen + " is no program", "correct the option that names it"));
        }
        return find(name, SYSTEM, searchPath()).orElseThrow(() -> missing(name, systemPackages));
    }

    public static SetupException missing(String name, String systemPackages) {
        return new SetupException(
                name + " is not installed", InstallCommand.remedy(systemPackages, InstallCommand.OS_RELEASE));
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

    /** Starts a command in the root directory, with no variable but these. */
    private static Process startBare(
            List<String> command, Map<String, String> variables, ProcessBuilder.Redirect errors) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(new File("/")).redirectError(errors);
        builder.environment().clear();
        builder.environment().putAll(variables);
        return builder.start();
    }

    /** Returns the standard output of a command that has only these variables. */
    public static String ask(List<String> command, Map<String, String> variables, Duration patience)
            throws IOException {
        return output(startBare(command, variables, ProcessBuilder.Redirect.DISCARD), patience);
    }

    /** Starts one of our Perl helpers. It dies with the calling thread, so that thread must wait for it. */
    public static Process startPerl(Path perl, List<String> arguments) throws IOException {
        List<String> command =
                Stream.concat(Stream.of(perl.toString()), arguments.stream()).toList();
        return startBare(command, Map.of(), ProcessBuilder.Redirect.PIPE);
    }

    /** Returns what a process prints within a minute, whatever its exit code, and ends it. */
    public static String output(Process process) throws IOException {
        return output(process, PATIENCE);
    }

    public static String output(Process process, Duration patience) throws IOException {
        try (InputStream out = process.getInputStream()) {
            try {
                process.getOutputStream().close();
                return new String(Workers.within(patience, () -> out.readNBytes(LONGEST_ANSWER)), UTF_8).strip();
            } finally {
                Workers.kill(process);
            }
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

    /** Returns the shared libraries that a program loads. */
    public static List<Path> librariesOf(Path program) throws IOException {
        String listed = ask(List.of(program.toString(), "--version"), Map.of("LD_TRACE_LOADED_OBJECTS", "1"), PATIENCE);
        return libraries(listed).stream().map(Path::normalize).toList();
    }

    /** Returns the files in the dynamic loader's list of what it would load, as it names them. */
    public static List<Path> libraries(String listed) {
        return LIBRARY.matcher(listed)
                .results()
                .map(line -> Path.of(line.group(1)))
                .toList();
    }

    /** Returns the first number in a text with all its dots, or nothing. */
    public static String version(String text) {
        Matcher version = VERSION.matcher(text);
        return version.find() ? version.group() : "";
    }

    /** Returns the version in what a program printed, or throws if it is too old. */
    public static String requireVersion(String name, String printed, String oldest) {
        String version = version(printed);
        if (!isAtLeast(version, oldest)) {
            throw new SetupException(
                    version.isEmpty() ? name + " did not give its version" : name + " " + version + " is too old",
                    "install version " + oldest + " or later");
        }
        return version;
    }

    /** Compares two versions by their first two numbers. */
    public static boolean isAtLeast(String version, String oldest) {
        return Arrays.compare(numbers(version), numbers(oldest)) >= 0;
    }

    private static int[] numbers(String version) {
        Matcher parts = VERSION.matcher(version);
        return parts.lookingAt()
                ? new int[] {
                    Integer.parseInt(parts.group(1)), parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2))
                }
                : new int[2];
    }
}
