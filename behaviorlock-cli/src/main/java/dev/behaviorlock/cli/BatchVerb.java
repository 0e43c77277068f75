package dev.behaviorlock.cli;

import dev.behaviorlock.npm.VersionPair;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "batch",
        description = "Compare many pairs, one JSON line each.",
        sortOptions = false,
        footer = {"", "Example:", "  behaviorlock batch pairs.tsv --output results.jsonl --parallel 4"})
final class BatchVerb extends Verb {
    @Parameters(
            paramLabel = "FILE",
            description = "OLD and NEW on each line, separated by a tab, comma, semicolon or space.")
    Path file = Path.of("");

    @Mixin
    BatchOptions batch = new BatchOptions();

    @Override
    int run(Console console) {
        return batch.run(console, lock -> VersionPair.read(file));
    }
}
