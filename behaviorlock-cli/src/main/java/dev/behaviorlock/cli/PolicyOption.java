package dev.behaviorlock.cli;

import dev.behaviorlock.engine.Policy;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --policy} option. */
final class PolicyOption {
    @Option(names = "--policy", paramLabel = "FILE")
    @Nullable
    Path file;

    Policy read() {
        return file == null ? Policy.standard() : Policy.read(file);
    }
}
