package dev.behaviorlock.cli;

import dev.behaviorlock.engine.run.Engine;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

final class ValidateVerb extends Verb {
    @Option(names = "--profile", paramLabel = "PROFILE", required = true)
    Path profile = Path.of("");

    @Option(names = "--evidence", paramLabel = "FILE")
    @Nullable
    Path trace;

    @Mixin
    ChecksOutput output = new ChecksOutput();

    @Override
    int run(Console console) {
        output.profile(console, Engine.store().read(profile, trace));
        return 0;
    }
}
