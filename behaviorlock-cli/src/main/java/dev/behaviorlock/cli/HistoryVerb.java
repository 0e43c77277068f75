package dev.behaviorlock.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Compare every release of a package with the one before, to find when a behavior began.",
        footer = """

                Example:
                  behaviorlock history core-js --output core-js.jsonl""")
final class HistoryVerb extends Verb {
    @Parameters(paramLabel = "NAME", description = "A package of the registry.")
    String name = "";

    @Mixin
    BatchOptions batch = new BatchOptions();

    @Override
    int run(Console console) {
        return batch.run(console, List.of(), lock -> lock.history(name));
    }
}
