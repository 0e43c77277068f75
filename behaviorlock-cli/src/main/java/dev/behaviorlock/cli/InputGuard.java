package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.FileException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a command from writing its result over a file that it was given. */
final class InputGuard {
    static void requireSpared(List<@Nullable Path> inputs, @Nullable Path output) {
        if (output == null || Console.isStandardOutput(output) || !Files.exists(output)) {
            return;
        }
        for (Path input : inputs) {
            if (input != null && wouldReplace(output, input)) {
                throw new BehaviorLockException(
                        "writing " + output + " would replace the input " + input + "; choose another output");
            }
        }
    }

    /** A profile's evidence is part of it. */
    private static boolean wouldReplace(Path output, Path input) {
        String name = String.valueOf(output.getFileName());
        Path same = name.startsWith(input.getFileName() + ".evidence.") ? input.resolveSibling(name) : input;
        return Files.exists(same) && FileException.attempt("read", same, () -> Files.isSameFile(output, same));
    }
}
