package dev.behaviorlock.cli;

import dev.behaviorlock.engine.run.Engine;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Check a profile's digests, and derive it again from its evidence.", footer = """

                Example:
                  behaviorlock validate --profile new.profile.json""")
final class ValidateVerb extends Verb {
    @Option(names = "--profile", paramLabel = "PROFILE", required = true, description = "The profile to check.")
    Path profile = Path.of("");

    @Option(names = "--evidence", paramLabel = "FILE", description = "Its trace, if not PROFILE.evidence.strace.")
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
