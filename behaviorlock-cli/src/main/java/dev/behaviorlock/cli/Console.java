package dev.behaviorlock.cli;

import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.common.files.AtomicFile;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a command has of its process. Results go to {@code out}; progress and errors go to {@code err}.
 *
 * @param terminal whether {@code out} is a terminal
 * @param errorTerminal whether {@code err} is one
 */
record Console(
        PrintStream out,
        PrintStream err,
        Map<String, String> environment,
        boolean terminal,
        boolean errorTerminal,
        Termination termination) {
    private static final int STATUS_WIDTH = 79;

    static Console system() {
        return new Console(
                stream(FileDescriptor.out),
                stream(FileDescriptor.err),
                System.getenv(),
                isTerminal(1),
                isTerminal(2),
                new Termination());
    }

    private static PrintStream stream(FileDescriptor descriptor) {
        return new PrintStream(
                new BufferedOutputStream(new FileOutputStream(descriptor)), true, StandardCharsets.UTF_8);
    }

    /** {@link System#console()} also needs standard input to be a terminal, and from JDK 22 on need not be one. */
    private static boolean isTerminal(int descriptor) {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }

    boolean color() {
        return terminal
                && environment.getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(environment.get("TERM"));
    }

    /** Replaces a terminal's line of progress, which must not wrap. Whatever is printed next erases it first. */
    void status(String text) {
        if (errorTerminal) {
            err.print("\033[K" + text.substring(0, Math.min(text.length(), STATUS_WIDTH)) + "\r");
            err.flush();
        }
    }

    /** Prints one line of a result. The text may be untrusted. */
    void line(String text) {
        status("");
        out.println(Printable.line(text));
    }

    /** Prints an error. Only a line break before an indented line is kept, so untrusted text cannot start a line. */
    void error(String message) {
        status("");
        err.println("behaviorlock: "
                + Arrays.stream(message.split("\n(?=  )", -1))
                        .map(Printable::line)
                        .collect(Collectors.joining("\n")));
    }

    /** Writes a result to standard output, or whole to a file. */
    void deliver(byte[] content, @Nullable Path file) {
        status("");
        if (file == null || isStandardOutput(file)) {
            out.writeBytes(content);
        } else {
            AtomicFile.writeShared(file, content);
        }
    }

    static boolean isStandardOutput(Path file) {
        return file.toString().equals("-") || file.toString().equals("/dev/stdout");
    }
}
