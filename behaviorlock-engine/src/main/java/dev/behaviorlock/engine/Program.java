package dev.behaviorlock.engine;

import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.value.Sorted;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * Any program to observe: files, a command, and the runtime that it needs. Nothing is resolved or installed. Two profiles
 * compare when their command and runtime are the same, so give each version's files the same names.
 *
 * @param subject what the profile is of, and the owner of all that the command does
 * @param files the host's files or directories to copy, by their relative path in the working directory
 * @param command a program and its arguments, which no shell reads. A bare name is looked for in the runtime's {@code bin}, and
 *     then among the sandbox's own programs
 * @param runtime a directory of the host that you trust, such as a JDK's home or a Python installation. The program can read all
 *     of it, at {@value #RUNTIME}
 */
@Value.Builder
public record Program(Subject subject, Map<String, Path> files, List<String> command, Optional<Path> runtime) {
    /** Where the runtime lies in the sandbox. */
    public static final String RUNTIME = "/opt/runtime";

    public Program {
        files = Sorted.copyOf(files);
        command = List.copyOf(command);
        if (command.isEmpty()) {
            throw new IllegalArgumentException("a program needs a command");
        }
        for (String name : files.keySet()) {
            if (!name.matches("(?s)(?!(.*/)?\\.\\.?(/|$))[^/]+(/[^/]+)*")) {
                throw new IllegalArgumentException("'" + name + "' is no relative path within the working directory");
            }
        }
    }

    /** Returns an empty builder. */
    public static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Program}. */
    public static final class Builder extends ProgramBuilder {
        Builder() {}
    }
}
