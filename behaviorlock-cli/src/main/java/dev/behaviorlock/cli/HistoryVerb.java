package dev.behaviorlock.cli;

import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

final class HistoryVerb extends Verb {
    @Parameters(paramLabel = "NAME")
    String name = "";

    @Mixin
    BatchOptions batch = new BatchOptions();

    @Override
    int run(Console console) {
        return batch.run(console, List.of(), lock -> lock.history(name));
    }
}
